"""Where, on what and how a run was measured, from its records."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from fhe_assay.analysis.marks import particulars
from fhe_assay.analysis.results import Row
from fhe_assay.exhibits.wording import listed
from fhe_assay.schema.record import Attempt, BackendBuild, Machine
from fhe_assay.workload.security import UNSAFE


@dataclass(frozen=True)
class Provenance:
    rows: Sequence[Row]

    @property
    def _ran(self) -> list[tuple[Row, Attempt]]:
        return [(r, r.attempt) for r in self.rows if r.attempt and r.status != "skipped"]

    @property
    def machines(self) -> list[Machine]:
        return list({each.machine.label: each.machine for _, each in self._ran}.values())

    def studies_on(self, machine: Machine) -> str:
        ran = (row for row, each in self._ran if each.machine.label == machine.label)
        return listed(sorted({row.case.study for row in ran}))

    @property
    def builds(self) -> dict[str, list[str]]:
        """By backend: its library and how that was built."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for _, attempt in self._ran:
            for name, build in attempt.backends.items():
                found[name][described(build)] = None
        return {name: list(found[name]) for name in sorted(found)}

    @property
    def commits(self) -> list[str]:
        return sorted({attempt.commit for _, attempt in self._ran} - {""})

    @property
    def period(self) -> str:
        return _span(attempt.started[:10] for _, attempt in self._ran)

    @property
    def load(self) -> str:
        """The one-minute load average around the timed cases."""
        loads = [load for row, each in self._ran if _timed(row) for load in each.load]
        return f"median {statistics.median(loads):.1f}, at most {max(loads):.1f}" if loads else ""

    @property
    def noise(self) -> str:
        """How far a variant's time strays from that of its own twin."""
        ratios = [row.metric("noise_ratio") for row in self.rows]
        strays = [abs(ratio.value - 1) for ratio in ratios if not ratio.missing]
        if not strays:
            return ""
        found = f"{statistics.median(strays):.1%} in the median case and {max(strays):.1%} at worst"
        held = [low <= 1 <= high for low, high in filter(None, (r.interval for r in ratios))]
        agreed = f"; {sum(held)} of {len(held)} intervals show no difference"
        return found + (agreed if held else "")

    @property
    def paragraph(self) -> str:
        """The experimental set-up, as a paper would state it."""
        if not self._ran:
            return "No case of this run has been measured."
        machines = listed(
            f"{each.cpu} with {each.cores} logical cores and {each.memory_gb} GB of memory, "
            f"under {each.system}"
            for each in self.machines
        )
        versions = listed(sorted({attempt.harness for _, attempt in self._ran}))
        libraries = "; ".join(sorted({build for own in self.builds.values() for build in own}))
        sentences = [f"The results were obtained with fhe-assay {versions} on {machines}."]
        sentences += [f"The implementations were: {libraries}."] if libraries else []
        return " ".join(sentences + self._timing() + self._checks())

    def _timing(self) -> list[str]:
        timed = [row for row in self.rows if _timed(row)]
        if not timed:
            return ["Nothing was timed."]
        counts = [_rounds(row) for row in timed]
        threads = _span(row.case.threads for row in timed)
        sentences = [f"Timed cases ran on {threads} thread{'' if threads == '1' else 's'}."]
        if repeated := [count for count in counts if count > 1]:
            sentences.append(
                f"A time is the median of {_span(repeated)} rounds in shuffled order, after a "
                "warm-up; intervals are 95% intervals by Student's t over fresh processes."
            )
        endings = Counter(row.result.ended_by for row in timed if row.case.precision)
        if aimed := endings["precision"] + endings["budget"]:
            sentences.append(
                f"Of {aimed} results with a target for their intervals' width, "
                f"{endings['precision']} reached it; any others stopped at their budget of time "
                "or processes, with wider intervals."
            )
        if not repeated:
            sentences.append("Each time rests on one sample.")
        elif once := counts.count(1):
            sentences.append(f"Of {len(counts)} timed results, {once} rest on one sample.")
        if self.noise:
            sentences.append(f"A variant timed against itself differed by {self.noise}.")
        return sentences

    def _checks(self) -> list[str]:
        statuses = Counter(row.status for row in self.rows)
        right = [row for row in self.rows if row.status == "ok"]
        bases = Counter(row.result.basis for row in right)
        by_basis = listed(f"{count} {basis}" for basis, count in bases.most_common())
        others = listed(f"{statuses[s]} {s}" for s in ("wrong", "failed", "skipped") if statuses[s])
        sentences = [
            "A measured time is reported only where the answer matched a cleartext reference."
        ]
        sentences += [f"The results by basis: {by_basis}."] if right else []
        sentences += [f"Left out: {others}."] if others else []
        unsafe = Counter(row.security for row in right if row.security in UNSAFE)
        if verdicts := listed(f"{count} {verdict}" for verdict, count in unsafe.most_common()):
            sentences.append(f"Marked as falling short of 128-bit security: {verdicts}.")
        return sentences


def _timed(row: Row) -> bool:
    return _rounds(row) > 0


def _rounds(row: Row) -> int:
    times = (s for s in row.result.metrics.values() if s.unit == "s" and s.basis == "measured")
    most = max((sum(map(len, series.samples)) for series in times), default=0)
    if row.result.basis != "measured":
        return 0
    return most if row.result.ended_by else min(most, row.case.rounds)


def described(build: BackendBuild) -> str:
    """The library with its compiler. A build that gives the library's version names it too."""
    said = build.library.rpartition(" ")[2] in build.in_brief
    return f"{build.library}: " * (not said) + build.in_brief + particulars(build)


def _span(values: Iterable[Any]) -> str:
    ordered = sorted(set(values))
    return " to ".join(map(str, ordered[:1] + ordered[1:][-1:]))
