"""Sorts a study's claims into what reproduced, what differs and what could not be judged."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fhe_assay.exhibits.drawn import DrawnClaim
from fhe_assay.schema.study import Kind

VERDICTS = ("reproduced", "differs", "inconclusive", "not-run")
KINDS: dict[Kind, str] = {
    "headline": "Headline statements",
    "hypothesis": "Our own hypotheses",
    "table": "Cells of tables and figures",
    "text": "Details in the text",
}


@dataclass(frozen=True)
class Scorecard:
    claims: Sequence[DrawnClaim]

    @property
    def counted(self) -> list[DrawnClaim]:
        return [claim for claim in self.claims if claim.decides]

    @property
    def tallies(self) -> dict[str, dict[str, int]]:
        """Kinds are never added up: a slip in a size does not weigh as a broken promise does."""
        counts = Counter((claim.kind, claim.verdict) for claim in self.counted)
        by_kind = {
            title: {verdict: counts[kind, verdict] for verdict in VERDICTS if counts[kind, verdict]}
            for kind, title in KINDS.items()
        }
        return {title: tally for title, tally in by_kind.items() if tally}

    def elsewhere(self, claim: DrawnClaim) -> list[DrawnClaim]:
        """The same claim on the backends that only say whether it carries over."""
        return [each for each in self.claims if each.id == claim.id and not each.decides]

    @property
    def headlines(self) -> list[DrawnClaim]:
        return [claim for claim in self.counted if claim.kind == "headline"]

    @property
    def reproduced(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("reproduced", lambda claim: claim.exhibit)

    @property
    def differences(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("differs", _cause, lambda claim: claim.kind != "text")

    @property
    def slips(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("differs", _cause, lambda claim: claim.kind == "text")

    @property
    def inconclusive(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("inconclusive", _doubt)

    @property
    def not_run(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("not-run", lambda claim: "; ".join(claim.remarks))

    def _grouped(
        self,
        verdict: str,
        heading: Callable[[DrawnClaim], str],
        wanted: Callable[[DrawnClaim], bool] = lambda _: True,
    ) -> dict[str, list[DrawnClaim]]:
        groups = defaultdict(list)
        for claim in filter(wanted, self.counted):
            if claim.verdict == verdict:
                groups[heading(claim)].append(claim)
        return dict(groups)


def _cause(claim: DrawnClaim) -> str:
    return claim.cause or "No cause is established."


def _doubt(claim: DrawnClaim) -> str:
    if claim.ours.interval:
        return "Our interval lies partly outside the accepted range."
    if claim.one_sample:
        return "A time was taken only once, which gives no interval."
    return "Our number has no interval: it rests on a model that no measured case checks."
