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

    def __init__(self, variants: Sequence[str] = (), drawn: Collection[int] = ()) -> None:
        """Other series keep off the colours and markers of the variants at the places `drawn`."""
        self._places = {name.casefold(): place for place, name in enumerate(variants)}
        every = range(len(COLOURS))
        self._free = sorted(set(every) - _colours(drawn)) or list(every)
        self._markers = {(place, 0): _marker(place) for place in drawn}
        self._given: dict[tuple[str, bool], Style] = {}
        self._siblings = Counter[tuple[int, bool]]()
        self._others: dict[str, int] = {}
        self._taken_by_others: set[int] = set()
        self.bar_bases: set[str] = set()
        self.lacks_intervals = False

    @property
    def drawn(self) -> set[int]:
        return {place for place, _ in self._siblings}

    @property
    def clashes(self) -> bool:
        shares_marker = len(set(self._markers.values())) < len(self._markers)
        return shares_marker or bool(_colours(self.drawn) & self._taken_by_others)

    def style(
        self,
        label: str,
        variant: str | None = "",
        *,
        number: int | None = None,
        published: bool = False,
    ) -> Style:
        """Further series of one variant are shades of it. Any other series goes by its `number`."""
        place = None if variant is None else self._place(variant or label)
        if place is None:
            if number is None:
                number = self._others.setdefault(label, len(self._others))
            lap, index = divmod(number, len(self._free))
            self._taken_by_others.add(self._free[index])
            place = self._free[index] + lap * len(COLOURS)
            return Style(_colour(place, 0), _marker(place))
        if (label, published) not in self._given:
            sibling = self._siblings[place, published]
            marker = self._marker_of(place, sibling)
            self._given[label, published] = Style(_colour(place, sibling), marker)
            self._siblings[place, published] += 1
        return self._given[label, published]

    def _marker_of(self, place: int, sibling: int) -> str:
        """A shade can be close to another variant's colour, so it takes a marker that is free."""
        choices = [_marker(place + _SIBLING_STEP * (sibling + n)) for n in range(len(_MARKERS))]
        free = [each for each in choices if sibling and each not in self._markers.values()]
        return self._markers.setdefault((place, sibling), (free or choices)[0])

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


def _colours(places: Collection[int]) -> set[int]:
    return {place % len(COLOURS) for place in places}


def _colour(place: int, sibling: int) -> str:
    lap, index = divmod(place, len(COLOURS))
    return blend(COLOURS[index], *_SHADES[(lap + sibling) % len(_SHADES)])


def _marker(place: int) -> str:
    return _MARKERS[place % len(_MARKERS)]
