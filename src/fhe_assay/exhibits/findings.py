"""Sums up a study from a run's verdicts, so that no sentence says more than the run showed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from string import Formatter

from fhe_assay.analysis.results import Row
from fhe_assay.exhibits.answer import Answer, Clause, Reply, Safety
from fhe_assay.exhibits.drawn import DrawnClaim
from fhe_assay.exhibits.wording import listed, sentence
from fhe_assay.schema.base import MODEL_BACKEND
from fhe_assay.schema.findings import Finding, Findings
from fhe_assay.system.quantities import counted

_MOST_CLAUSES = 3
_VERBS = {
    "differs": ("does not hold", "do not hold"),
    "reproduced": ("holds", "hold"),
    "inconclusive": ("is undecided", "are undecided"),
    "not-run": ("was not tested", "were not tested"),
}


def answer(
    findings: Findings, claims: Sequence[DrawnClaim], rows: Sequence[Row], safety: Safety
) -> Answer:
    """Headline claims count whether or not the findings cite them."""
    deciding = {claim.id: claim for claim in claims if claim.decides}
    cited = {finding.claim: finding for finding in findings.found}
    headlines = [name for name, claim in deciding.items() if claim.kind == "headline"]
    main = [deciding[name] for name in dict.fromkeys([*cited, *headlines]) or deciding]
    told = _told(main, cited)
    clauses = _clauses(told, cited)
    rest = _untold([claim for claim in main if claim not in told], cited, any_told=bool(told))
    lesser = Counter(claim.verdict for claim in deciding.values() if claim.verdict != "not-run")
    if lesser and not told:
        rest.append(f"Of the lesser claims that it did test, {_tally(lesser)}.")
    stated = [deciding[name].statement for name in headlines or deciding]
    # A paper does not answer for what others expect of it.
    weighed = [claim for claim in main if claim.kind != "hypothesis"] or main
    return Answer(
        summary=findings.summary or _summary(stated),
        holds=_holds(Counter(claim.verdict for claim in weighed), safety),
        clauses=clauses,
        rest=rest if main else [_what_ran(rows)],
        safety=safety,
        advice=findings.advice,
    )


def _summary(statements: Sequence[str]) -> str:
    if not statements:
        return "It makes no claim, and only measures."
    more = f" (and {counted(len(statements) - 1, 'more claim')})" if statements[1:] else ""
    return f"{statements[0].rstrip('.')}{more}."


def _holds(verdicts: Counter[str], safety: Safety) -> Reply:
    held, failed, total = verdicts["reproduced"], verdicts["differs"], verdicts.total()
    closed = "decided" if verdicts["inconclusive"] else "tested"
    if failed and safety.technique_is_broken:
        return Reply(words="Insecure" + ", though part holds" * bool(held), tone="bad")
    if failed and held:
        return Reply(words="Holds in part", tone="mixed")
    if failed:
        return Reply(words="Does not hold" + f" where {closed}" * (failed < total), tone="bad")
    if 2 * held > total:
        return Reply(words="Holds" + f" where {closed}" * (held < total), tone="good")
    if held:
        return Reply(words=f"Holds where {closed}: {held} of {total}", tone="unknown")
    words = "Undecided" if verdicts["inconclusive"] else "Not tested" if total else "No claims"
    return Reply(words=words, tone="unknown")


def _told(main: Sequence[DrawnClaim], cited: Mapping[str, Finding]) -> list[DrawnClaim]:
    """What the findings cite, and what they leave out if it differs or they have nothing to say."""
    judged = [claim for claim in main if claim.verdict != "not-run"]
    own = [claim for claim in judged if claim.id in cited]
    others = [c for c in judged if c.id not in cited and (c.verdict == "differs" or not own)]
    others.sort(key=lambda claim: list(_VERBS).index(claim.verdict))
    return own + others[:_MOST_CLAUSES]


def _clauses(claims: Sequence[DrawnClaim], cited: Mapping[str, Finding]) -> list[Clause]:
    backends = {claim.backend for claim in claims}
    shared = len(backends) == 1 and not backends & {"", MODEL_BACKEND}
    clauses: list[Clause] = []
    for claim in claims:
        text, evidence = _worded(claim, cited.get(claim.id))
        if shared and not clauses:
            text = f"on {claim.backend}, {text}"
        elif not shared and claim.backend not in ("", MODEL_BACKEND):
            evidence.append(f"on {claim.backend}")
        if claim.too_deep:
            evidence.append("too deep to decrypt")
        clauses.append(Clause(text=text, claim=claim.id, evidence=evidence, marks=claim.marks))
    return clauses


def _worded(claim: DrawnClaim, finding: Finding | None) -> tuple[str, list[str]]:
    if template := getattr(finding, claim.verdict, ""):
        numbers = {
            (None, None): "",
            ("ours", ""): claim.ours.text,
            ("ours", "%"): f"{100 * float(claim.line['ours']):.1f}%",
            ("published", ""): claim.hypothesis or claim.published,
        }
        parts = Formatter().parse(template.rstrip("."))
        return "".join(words + numbers[name, form] for words, name, form, _ in parts), []
    subject = finding.about if finding else f"“{claim.statement.rstrip('.')}”"
    theirs = f"expected {claim.hypothesis}" if claim.hypothesis else f"paper's {claim.published}"
    return f"{subject} {_VERBS[claim.verdict][0]}", [f"ours {claim.ours.text}", theirs]


def _untold(
    claims: Sequence[DrawnClaim], cited: Mapping[str, Finding], *, any_told: bool
) -> list[str]:
    untested = [cited[claim.id].about for claim in claims if claim.id in cited]
    sentences = [f"This run did not test {listed(untested, 'or')}."] if untested else []
    others = Counter(claim.verdict for claim in claims if claim.id not in cited)
    if not any_told:
        return sentences or ["This run tested none of its main claims."]
    if others.keys() - {"reproduced"}:
        sentences.append(f"Of its other main claims, {_tally(others)}.")
    return sentences


def _tally(verdicts: Counter[str]) -> str:
    return listed(f"{n} {verbs[n > 1]}" for word, verbs in _VERBS.items() if (n := verdicts[word]))


def _what_ran(rows: Sequence[Row]) -> str:
    statuses = Counter(row.status for row in rows)
    right = [row for row in rows if row.status == "ok"]
    others = [f"{statuses[s]} {s}" for s in ("wrong", "failed", "skipped") if statuses[s]]
    if not right:
        return f"No result is ok ({', '.join(others) or 'it has no case'})."
    variants = counted(len({row.variant for row in right}), "variant")
    backends = listed(dict.fromkeys(row.backend for row in right))
    results = f"{counted(len(right), 'result')} ok, from {variants} on {backends}"
    return sentence("; ".join(filter(None, (results, listed(others)))))
