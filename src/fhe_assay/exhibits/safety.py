"""Whether a study's technique is safe to use, from the security verdicts of a run."""

from collections.abc import Sequence

from fhe_assay.analysis.results import Row
from fhe_assay.exhibits.answer import Reply, Safety
from fhe_assay.exhibits.caveats import broken_variants
from fhe_assay.exhibits.wording import listed, sentence
from fhe_assay.schema.base import Security
from fhe_assay.system.quantities import counted
from fhe_assay.workload import catalog
from fhe_assay.workload.security import UNSAFE, worst
from fhe_assay.workload.variants import declared_variants

_KEYS: dict[Security, str] = {
    "128-bit": "give 128-bit security",
    "128-bit-2018": "give 128 bits by older estimates",
    "library-claimed": "rest on the library's own claim",
    "below-128": "fall short of 128 bits",
    "toy": "are toys",
}
_MOST_NAMED = 3


def safety(study: catalog.Study, rows: Sequence[Row], technique: Sequence[str]) -> Safety:
    """`technique` names the variants in question; none means all."""
    broken = broken_variants(rows)
    if unjudged := set(technique) - {row.variant for row in rows if row.security}:
        declared = declared_variants(study).items()
        broken += (name for name, variant in declared if variant.known_break and name in unjudged)
    broken.sort(key=[*technique, *broken].index)
    warning = ""
    if broken:
        subject = "they are known to leak their" if broken[1:] else "it is known to leak its"
        warning = f"Do not use {listed(broken, 'or')}: {subject} values without a key."
    if any(name in (technique or broken) for name in broken):
        reply = Reply(words="No", tone="bad")
        return Safety(reply=reply, reason=warning, broken=broken, technique_is_broken=True)
    reply, reason = _unbroken([row for row in rows if not technique or row.variant in technique])
    return Safety(reply=reply, reason=f"{reason} {warning}".strip(), broken=broken)


def _unbroken(rows: Sequence[Row]) -> tuple[Reply, str]:
    if wrong := [row for row in rows if row.status == "wrong"]:
        where = _named([row.backend for row in wrong])
        reason = f"It gave wrong answers on {where}: {counted(len(wrong), 'result')}."
        return Reply(words="Not as it ran here", tone="bad"), reason
    keyed = [row for row in rows if row.status == "ok" and row.security]
    if not keyed:
        return Reply(words="Not tested", tone="unknown"), "This run did not encrypt with it."
    verdicts = {row.security for row in keyed}
    if verdicts <= set(UNSAFE):
        reply = Reply(words="Not with these keys", tone="unknown")
    elif "below-128" in verdicts:
        reply = Reply(words="Only with secure keys", tone="mixed")
    elif any(series.too_deep for row in keyed for series in row.result.metrics.values()):
        reply = Reply(words="Only if the circuit is shallow", tone="mixed")
    else:
        reply = Reply(words="Yes, as far as checked", tone="good")
    return reply, _on_keys(keyed)


def _on_keys(rows: Sequence[Row]) -> str:
    """By each backend's worst verdict. A toy beside real keys only saved time."""
    by_backend: dict[str, Security] = {}
    for backend in dict.fromkeys(row.backend for row in rows):
        own = {row.security for row in rows if row.backend == backend}
        by_backend[backend] = worst(own - {"toy"}) or "toy"
    causes = {row.result.security_note for row in rows if row.security == "below-128"}
    cause = f", where {causes.pop()}" if len(causes) == 1 and all(causes) else ""
    parts = [
        f"{words} on {_named(backends)}{cause * (verdict == 'below-128')}"
        for verdict, words in _KEYS.items()
        if (backends := [name for name, own in by_backend.items() if own == verdict])
    ]
    toys = any(row.security == "toy" != by_backend[row.backend] for row in rows)
    lead = "toy cases aside, its keys" if toys else "its keys"
    return sentence(f"{lead} {', '.join([*parts[:-1], 'and ' * (len(parts) > 1) + parts[-1]])}")


def _named(backends: Sequence[str]) -> str:
    """A pair of client and server goes unnamed where one of the two is named already."""
    names = [name for name in dict.fromkeys(backends) if not _covered(name, backends)]
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "backend")


def _covered(name: str, backends: Sequence[str]) -> bool:
    return "+" in name and any(part in backends for part in name.split("+"))
