"""What a declared exhibit's numbers show, in a sentence or two for its caption."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from fhe_assay.analysis.estimate import Estimate, rounded
from fhe_assay.exhibits.grid import in_words
from fhe_assay.exhibits.wording import listed, sentence


class Number(NamedTuple):
    place: str
    """The settings that tell it from the others."""
    backend: str
    ours: Estimate
    theirs: Estimate | None


def finding(quantity: str, numbers: Sequence[Number]) -> str:
    found = sorted((n for n in numbers if _counts(n.ours)), key=lambda n: rounded(n.ours.value))
    if not found:
        return ""
    least, most = (f"{in_words([n.ours])} for {n.place}" for n in (found[0], found[-1]))
    spread = f"runs from {least} to {most}"
    if rounded(found[0].ours.value) == rounded(found[-1].ours.value):
        spread = f"is {in_words(n.ours for n in found)}{' throughout' * (len(found) > 1)}"
    return f"Here {quantity} {spread}. {_beside_the_paper(numbers)}".strip()


def _beside_the_paper(numbers: Sequence[Number]) -> str:
    ratios = defaultdict(list)
    for each in numbers:
        if _counts(each.ours) and each.theirs and each.theirs.value > 0:
            # As a bare number, or the ratio would count as modelled.
            ratios[each.backend].append((each.ours / each.theirs.value).in_unit("ratio"))
    parts = [f"{in_words(own)} on {backend}" for backend, own in ratios.items()]
    return sentence(f"ours over the paper's figure is {listed(parts)}") if parts else ""


def _counts(ours: Estimate) -> bool:
    return not ours.missing and "wrong" not in ours.flags and "unoptimised" not in ours.marks
