"""The words in which a report sums up a study. Verdicts choose among them."""

from string import Formatter
from typing import Annotated

from pydantic import AfterValidator, Field

from fhe_assay.schema.base import Model, Name

_PLACES = {("ours", ""), ("ours", "%"), ("published", "")}


def _fillable(template: str) -> str:
    allowed = "use {ours}, {ours:%} or {published}, and double any other brace"
    try:
        fields = [part[1:] for part in Formatter().parse(template) if part[1] is not None]
    except ValueError:
        raise ValueError(f"a brace is not matched; {allowed}") from None
    for name, form, conversion in fields:
        if (name, form) not in _PLACES or conversion:
            raise ValueError(f"unknown place for a number; {allowed}")
    return template


Clause = Annotated[str, AfterValidator(_fillable)]


class Finding(Model):
    """What to say of one claim under each verdict, as a clause that can stand alone."""

    claim: Name
    about: str = Field(min_length=1)
    """A singular noun phrase, as in "did not test ..." and "... is undecided"."""
    reproduced: Clause = ""
    differs: Clause = ""
    inconclusive: Clause = ""


class Findings(Model):
    summary: str = ""
    """What the paper claims, or what the study is for, in one sentence."""
    found: list[Finding] = []
    variants: list[str] = []
    """The paper's technique, whose security verdicts say whether it is safe; by default all."""
    advice: str = ""
    """How to use it, or what to use instead. Every run shows it, so it states no result."""
    gain: Name | None = None
    """The one improvement that is over the best stock alternative, if any is."""
