"""Sorts a study's claims into what reproduced, what differs and what could not be judged."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fhe_assay.exhibits.drawn import DrawnClaim

VERDICTS = ("reproduced", "differs", "inconclusive", "not-run")


@dataclass(frozen=True)
class Scorecard:
    claims: Sequence[DrawnClaim]

    @property
    def counted(self) -> list[DrawnClaim]:
        """A simulated figure that the cases of several backends repeat is one piece of evidence."""
        first: dict[tuple[str, str], DrawnClaim] = {}
        for claim in self.claims:
            simulated = claim.line["basis"] == "simulated"
            first.setdefault((claim.id, claim.line["ours"] if simulated else claim.backend), claim)
        return list(first.values())

    @property
    def tally(self) -> dict[str, int]:
        counts = Counter(claim.verdict for claim in self.counted)
        return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}

    @property
    def headlines(self) -> list[DrawnClaim]:
        return [claim for claim in self.claims if claim.headline]

    @property
    def reproduced(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("reproduced", lambda claim: claim.exhibit)

    @property
    def differences(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("differs", lambda claim: claim.cause or "No cause is established.")

    @property
    def inconclusive(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("inconclusive", lambda _: "Our interval straddles the rule's limit.")

    @property
    def not_run(self) -> dict[str, list[DrawnClaim]]:
        return self._grouped("not-run", lambda claim: "; ".join(claim.remarks))

    def _grouped(
        self, verdict: str, heading: Callable[[DrawnClaim], str]
    ) -> dict[str, list[DrawnClaim]]:
        groups = defaultdict(list)
        for claim in self.counted:
            if claim.verdict == verdict:
                groups[heading(claim)].append(claim)
        return dict(groups)
