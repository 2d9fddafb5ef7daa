"""The libraries' times for one operation at one setting, and whether one of them wins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fhe_assay.exhibits.api import Estimate, Results, Row
from fhe_assay.studies.primitives.exhibits._shared import settings

_SAFE = ("128-bit", "128-bit-2018", "library-claimed")
# By name: the stage that is timed, and the size that goes with it.
_BESIDE = {
    "encrypt": ("encrypt", "upload_bytes"),
    "decrypt": ("decrypt", ""),
    "key generation": ("keygen", "key_bytes"),
    "a rotation key": ("rotation_keygen", "rotation_key_bytes"),
}
_BOOTSTRAP_KEYS = "bootstrap keys"
BESIDE = (*_BESIDE, _BOOTSTRAP_KEYS)
# Libraries differ in the precision and the bits that a bootstrap keeps.
_UNEQUAL = ("bootstrap", _BOOTSTRAP_KEYS)
RULE = (
    "A library is marked fastest only where its interval lies below every other's, and each ratio "
    "to it excludes 1; never for a bootstrap, whose precision differs. Times are CPU time on one "
    "thread, and wall time on several."
)


@dataclass(frozen=True)
class Entry:
    row: Row
    time: Estimate
    size: Estimate | None

    @property
    def ranked(self) -> bool:
        safe = self.row.security in _SAFE or self.row.get("insecure")
        marked = self.time.marks - {"own installation"}
        return not self.time.missing and safe and not marked and not _unchecked(self.row)


@dataclass(frozen=True)
class Contest:
    setting: str
    operation: str
    entries: dict[str, Entry]
    """By backend."""

    @property
    def rivals(self) -> list[Entry]:
        """The fastest first."""
        return sorted((e for e in self.entries.values() if e.ranked), key=lambda e: e.time.value)

    @property
    def winner(self) -> str:
        if len(self.rivals) < 2 or self.operation in _UNEQUAL:
            return ""
        best, *others = self.rivals
        # A ratio's interval also allows for the machine's drift between two cases.
        parted = all(
            other.time.conditions == best.time.conditions
            and best.time.plausible[1] < other.time.plausible[0]
            and (other.time / best.time).plausible[0] > 1
            for other in others
        )
        return best.row.backend if parted else ""


def contests(results: Results) -> list[Contest]:
    found = []
    for setting, group in settings(results):
        by_operation: dict[str, dict[str, Entry]] = {}
        # Of two experiments with the same case, the one that has a result counts.
        rows = sorted(group, key=lambda row: row.status != "ok")
        for row in group:
            by_operation.setdefault(row.variant, {})
        for row in rows:
            by_operation[row.variant].setdefault(
                row.backend, _entry(row, "evaluate", "download_bytes")
            )
        # A result's level decides its decryption, so take the variant that most libraries ran.
        ran = Counter(row.variant for row in rows if row.status == "ok")
        for row in sorted(
            rows, key=lambda row: (row.status != "ok", -ran[row.variant], row.variant)
        ):
            for name, entry in _beside(row):
                by_operation.setdefault(name, {}).setdefault(row.backend, entry)
        order = group.values("backend")
        for operation, entries in by_operation.items():
            found.append(
                Contest(setting, operation, {b: entries[b] for b in order if b in entries})
            )
    return found


def finding(listed: Sequence[Contest]) -> str:
    ranked = (each for each in listed if each.operation not in (*BESIDE, *_UNEQUAL))
    held = [each for each in ranked if len(each.rivals) > 1]
    if not held:
        return "No operation has two libraries to rank."
    wins = Counter(each.winner for each in held if each.winner).most_common()
    undecided = len(held) - sum(count for _, count in wins)
    parts = [f"{backend} is fastest in {count}" for backend, count in wins]
    parts += [f"the intervals leave {undecided} undecided"] * bool(undecided)
    operations = f"operation{'s' * (len(held) > 1)} on ciphertexts with rivals"
    return f"Of {len(held)} {operations}, {'; '.join(parts)}. Bootstraps are not ranked."


def _beside(row: Row) -> Iterator[tuple[str, Entry]]:
    """What comes with every case. A bootstrap has other keys and ciphertexts than the rest."""
    named = {_BOOTSTRAP_KEYS: _BESIDE["key generation"]} if row.variant == "bootstrap" else _BESIDE
    for name, (stage, size) in named.items():
        if f"{stage}_cpu" in row.result.metrics:
            entry = _entry(row, stage, size)
            if stage == "rotation_keygen":
                keys = row.metric("rotation_keys")
                entry = Entry(row, entry.time / keys, entry.size and entry.size / keys)
            yield name, entry


def _entry(row: Row, stage: str, size: str) -> Entry:
    time = row.metric(f"{stage}_{'wall' if row.get('threads') > 1 else 'cpu'}")
    if row.status == "ok" and _unchecked(row) and "unencrypted" not in time.marks:
        time = time.noted("not ranked, as the backend has no step `chain` to check its depth")
    return Entry(row, time, row.metric(size) if size in row.result.metrics else None)


def _unchecked(row: Row) -> bool:
    return row.get("scheme") != "tfhe" and "checked_depth" not in row.result.metrics
