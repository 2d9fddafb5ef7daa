"""Judges each published claim by its rule."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from fhe_assay.analysis import declared
from fhe_assay.analysis.estimate import Estimate, missing, rounded
from fhe_assay.analysis.faults import described
from fhe_assay.analysis.results import Results
from fhe_assay.analysis.run import Run
from fhe_assay.schema.study import Claim, ClaimGroup, Rule
from fhe_assay.workload.security import UNSAFE

Verdict = Literal["reproduced", "differs", "inconclusive", "not-run"]
Measure = Callable[[Results, Claim, str], Estimate | None]


@dataclass(frozen=True)
class Judgement:
    study: str
    group: ClaimGroup
    claim: Claim
    backend: str
    ours: Estimate
    fault: str = ""
    """What the exhibit's `measure` raised."""
    decides: bool = True
    """Otherwise it only says whether the verdict carries over to this backend."""

    @property
    def verdict(self) -> Verdict:
        if self.ours.missing:
            return "not-run"
        least, most = map(rounded, self.group.accepted(self.claim))
        least = least if self.group.rule.above is None else math.nextafter(least, math.inf)
        most = most if self.group.rule.below is None else math.nextafter(most, -math.inf)
        low, high = map(rounded, self.ours.plausible)
        if least <= low and high <= most:
            return "reproduced"
        return "differs" if high < least or most < low else "inconclusive"

    @property
    def note(self) -> str:
        ours = self.ours
        parts = [self.claim.cause if self.verdict == "differs" else "", *ours.remarks]
        if not ours.missing:
            parts.append(f"security: {ours.security}" if ours.security in UNSAFE else "")
            parts.append(f"rule: {self.rule}")
        parts.append(f"source: {self.claim.source}" if self.claim.source else "")
        return "; ".join(part.strip().rstrip(".") for part in parts if part)

    @property
    def rule(self) -> str:
        reason = self.group.rule.reason.strip().rstrip(".")
        return self.limits + (f" ({reason})" if reason else "")

    @property
    def limits(self) -> str:
        return _worded(self.group.rule)

    @property
    def hypothesis(self) -> str:
        """What a claim with no published number expects."""
        if self.claim.published is not None:
            return ""
        steps = "each step " if self.claim.order else ""
        return steps + self.limits

    @property
    def published(self) -> float | str:
        theirs = self.claim.published
        return f"hypothesis: {self.hypothesis}" if theirs is None else theirs

    @property
    def cells(self) -> dict[str, object]:
        """Its row of `claims.csv`."""
        accepted = (x if math.isfinite(x) else math.nan for x in self.group.accepted(self.claim))
        return {
            "id": self.claim.id,
            "study": self.study,
            "exhibit": self.group.exhibit,
            "backend": self.backend,
            "statement": self.claim.statement,
            "published": self.published,
            "ours": self.ours.value,
            "basis": self.ours.basis or "",
            "verdict": self.verdict,
            "note": self.note,
            **self.ours.bounds,
            "decides": self.decides,
            **dict(zip(("accepted_low", "accepted_high"), accepted, strict=True)),
        }


def judge_claims(run: Run) -> Iterator[Judgement]:
    for name in run.manifest.studies:
        yield from judge_study(run, name)


def judge_study(run: Run, name: str, only: str | None = None) -> Iterator[Judgement]:
    """`only` is the id of one claim."""
    study = run.study(name)
    for group in study.claim_groups:
        in_run = group.exhibit in study.exhibits.keys() & run.manifest.studies[name].exhibits
        for claim in (group.whole(item) for item in group.items if only in (None, item.id)):
            found, fault = {}, ""
            if in_run and not claim.not_run:
                module = None if claim.metric else study.exhibit_modules.get(group.exhibit)
                try:
                    measure = module.load().measure if module else declared.measure
                    found = _measured(measure, run.results(name, group.exhibit), claim)
                except Exception as error:  # An exhibit is anyone's code.
                    line = "" if module else study.line(f"claim {claim.id}")
                    fault = described(error, module.path) if module else f"{line}: {error}"
            why = f"its exhibit is faulty: {fault}" if fault and not claim.metric else fault
            absent = missing(claim.not_run or why or "not part of this run")
            found = found or {"": absent}
            deciding = _deciding(claim, found)
            if (
                claim.decided_on
                and deciding not in claim.decided_on
                and not found[deciding].missing
            ):
                nearest = claim.decided_on[0]
                found[deciding] = found[deciding].noted(
                    f"stands in for {nearest}, which was not run"
                )
            for backend in sorted(found, key=lambda backend: backend != deciding):
                decides = backend == deciding
                yield Judgement(name, group, claim, backend, found[backend], fault, decides)


def _deciding(claim: Claim, found: dict[str, Estimate]) -> str:
    """By the study's order, never by a verdict. A named backend that fails leaves it `not-run`."""
    named = [backend for backend in claim.decided_on if backend in found]
    return min(named or found, key=lambda backend: found[backend].missing)


def _measured(measure: Measure, results: Results, claim: Claim) -> dict[str, Estimate]:
    asked = {name: measure(results, claim, name) for name in results.values("backend") or [""]}
    # By its rows too, since `measure` may have worked on bare values.
    unoptimised = {row.backend for row in results for b in row.builds.values() if b.unoptimised}
    refusal = missing("an unoptimised build judges no claim")
    # Cleartext backends say nothing about a paper on encryption.
    return {
        backend: refusal if backend in unoptimised or "unoptimised" in ours.marks else ours
        for backend, ours in asked.items()
        if ours is not None and "unencrypted" not in ours.marks
    }


def _worded(rule: Rule) -> str:
    if rule.within is not None:
        return f"within {rule.within * 100:g}%" if rule.within else "equal"
    limits = {key: getattr(rule, key) for key in ("at_least", "above", "at_most", "below")}
    return " and ".join(f"{k.replace('_', ' ')} {x:g}" for k, x in limits.items() if x is not None)
