"""Judges each published claim by its rule, and writes `claims.csv`."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fhe_assay.analysis.csv_text import bounds, csv_text
from fhe_assay.analysis.estimate import Estimate, missing, rounded
from fhe_assay.analysis.run import Run
from fhe_assay.schema.study import Claim, ClaimGroup, Rule
from fhe_assay.security import UNSAFE

Verdict = Literal["reproduced", "differs", "inconclusive", "not-run"]
COLUMNS = (
    "id",
    "study",
    "exhibit",
    "backend",
    "statement",
    "published",
    "ours",
    "low",
    "high",
    "basis",
    "verdict",
    "note",
)


@dataclass(frozen=True)
class Judgement:
    study: str
    group: ClaimGroup
    claim: Claim
    backend: str
    ours: Estimate

    @property
    def verdict(self) -> Verdict:
        if self.ours.missing:
            return "not-run"
        least, most = map(rounded, self.group.accepted(self.claim))
        low, high = map(rounded, self.ours.interval or (self.ours.value, self.ours.value))
        if least <= low and high <= most:
            return "reproduced"
        return "differs" if high < least or most < low else "inconclusive"

    @property
    def note(self) -> str:
        ours = self.ours
        parts = [self.claim.cause if self.verdict == "differs" else "", *ours.notes]
        if not ours.missing:
            parts.append(f"security: {ours.security}" if ours.security in UNSAFE else "")
            parts.append(f"rule: {_worded(self.group.rule)} ({self.group.rule.reason.rstrip('.')})")
        return "; ".join(part.strip().rstrip(".") for part in parts if part)


def judge_claims(run: Run) -> Iterator[Judgement]:
    for name, entry in run.manifest.studies.items():
        study = run.study(name)
        for group in study.claim_groups:
            results = run.results(name, group.exhibit) if group.exhibit in entry.exhibits else None
            for claim in group.items:
                found = {}
                if results is not None:
                    measure = study.exhibits[group.exhibit].load().measure
                    for backend in results.values("backend") or [""]:
                        ours = measure(results, claim, backend)
                        # Cleartext backends say nothing about a paper on encryption.
                        if ours is not None and "unencrypted" not in ours.notes:
                            found[backend] = ours
                for backend, ours in (found or {"": missing("not part of this run")}).items():
                    yield Judgement(name, group, claim, backend, ours)


def claims_csv(judgements: Iterable[Judgement]) -> str:
    rows = (
        {
            "id": each.claim.id,
            "study": each.study,
            "exhibit": each.group.exhibit,
            "backend": each.backend,
            "statement": each.claim.statement,
            "published": each.claim.published,
            "ours": each.ours.value,
            "basis": each.ours.basis,
            "verdict": each.verdict,
            "note": each.note,
            **bounds(each.ours),
        }
        for each in judgements
    )
    return csv_text(COLUMNS, rows)


def read_claims(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def _worded(rule: Rule) -> str:
    if rule.within is not None:
        return f"within {rule.within * 100:g}%" if rule.within else "equal"
    limits = (("at least", rule.at_least), ("at most", rule.at_most))
    return " and ".join(f"{words} {limit:g}" for words, limit in limits if limit is not None)
