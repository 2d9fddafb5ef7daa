"""A figure's key: the colour and marker of each series, and what else its legend must explain."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

# Seven of Okabe and Ito's, then five that stay as far apart under each common colour blindness.
COLOURS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"),
    *("#4B0092", "#663300", "#DDCC77", "#555555", "#7744CC"),
)
_MARKERS = "osD^vP<*>hpdX"  # One more than the colours: a colour returns with another marker.
_SHADES = ((255, 0), (255, 0.45), (0, 0.45), (255, 0.7))  # Towards which level, and how far.
_SIBLING_STEP = 5
_KEYS: "WeakKeyDictionary[object, Key]" = WeakKeyDictionary()


class Style(NamedTuple):
    colour: str
    marker: str


class Key:
    """A variant's style follows from its place in the study, so all figures agree on it."""

    def __init__(self, variants: Sequence[str] = (), reserved: Collection[int] = ()) -> None:
        """Series that are no variant keep off the `reserved` colours."""
        self._places = {name.casefold(): place for place, name in enumerate(variants)}
        every = range(len(COLOURS))
        self._free = [place for place in every if place not in reserved] or list(every)
        self._given: dict[tuple[str, bool], Style] = {}
        self._siblings = Counter[tuple[int, bool]]()
        self._others: dict[str, int] = {}
        self._taken_by_others: set[int] = set()
        self.bar_bases: set[str] = set()
        self.lacks_intervals = False

    @property
    def taken_by_variants(self) -> set[int]:
        return {place % len(COLOURS) for place, _ in self._siblings}

    @property
    def clashes(self) -> bool:
        return bool(self.taken_by_variants & self._taken_by_others)

    def style(
        self, label: str, variant: str = "", *, number: int | None = None, published: bool = False
    ) -> Style:
        """Further series of one variant are shades of it. Any other series goes by its `number`."""
        place = self._place(variant or label)
        if place is None:
            if number is None:
                number = self._others.setdefault(label, len(self._others))
            lap, index = divmod(number, len(self._free))
            self._taken_by_others.add(self._free[index])
            return _style(self._free[index] + lap * len(COLOURS), 0)
        if (label, published) not in self._given:
            self._given[label, published] = _style(place, self._siblings[place, published])
            self._siblings[place, published] += 1
        return self._given[label, published]

    def _place(self, label: str) -> int | None:
        words = (label.casefold(), *re.findall(r"[\w-]+", label.casefold()))
        return next((self._places[word] for word in words if word in self._places), None)


def key_of(figure: object, fresh: Key | None = None) -> Key:
    """A figure has one legend, so its panels share one key."""
    return _KEYS.setdefault(figure, fresh or Key())


def blend(colour: str, level: int, share: float) -> str:
    """Towards white at level 255, and black at 0."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(each + (level - each) * share) for each in channels).hex().upper()


def _style(place: int, sibling: int) -> Style:
    lap, index = divmod(place, len(COLOURS))
    colour = blend(COLOURS[index], *_SHADES[(lap + sibling) % len(_SHADES)])
    return Style(colour, _MARKERS[(place + _SIBLING_STEP * sibling) % len(_MARKERS)])
