"""How long a plan will take: what `--dry-run` shows, and what the progress display expects."""

from pathlib import Path

from fhe_assay.planning.draft import Draft
from fhe_assay.provision import cache
from fhe_assay.provision.backend import Backend
from fhe_assay.records.titles import case_titles
from fhe_assay.schema.plan import Plan, Slot
from fhe_assay.system.quantities import counted, duration

_HARNESS_SECONDS_A_CASE = 0.25
_TOOLCHAIN_SECONDS = 60
_DRAWING_SECONDS, _DRAWING_SECONDS_AN_EXHIBIT = 6, 1.5
# So many seconds count as having gone as forecast, or one short case would sway the rest.
_TRUSTED_SECONDS = 30


class Forecast:
    """In seconds on the clock. The cases that have ended correct it for those that are left."""

    def __init__(self, plan: Plan, cores: int) -> None:
        self.builds = {name: cpu / cores for name, cpu in _build_seconds(plan).items()}
        exhibits = sum(map(len, plan.targets.values()))
        self.drawing = _DRAWING_SECONDS + _DRAWING_SECONDS_AN_EXHIBIT * exhibits
        self._slots = plan.slots
        self._left = sum(slot.share * _case_seconds(slot) for slot in plan.slots.values())
        self._expected = self._spent = float(_TRUSTED_SECONDS)

    def of(self, stage: str, name: str) -> float | None:
        if stage == "case":
            return _case_seconds(self._slots[name]) * self._spent / self._expected
        return {"toolchain": _TOOLCHAIN_SECONDS, "build": self.builds.get(name)}.get(stage)

    def case_ended(self, case_id: str, seconds: float | None) -> None:
        """`seconds` is None for a case that did not run its course."""
        slot = self._slots[case_id]
        self._left -= slot.share * _case_seconds(slot)
        if seconds is not None:
            self._expected += _case_seconds(slot)
            self._spent += seconds + _HARNESS_SECONDS_A_CASE

    @property
    def cases_left(self) -> float:
        return max(self._left, 0) * self._spent / self._expected


def show(draft: Draft) -> None:
    plan = draft.plan
    print(f"Run '{plan.run}' at scale {draft.manifest.scale}. Forecast of time and memory:")
    to_build = _build_seconds(plan)
    for name, seconds in to_build.items():
        print(f"{duration(seconds):>9} {'':>10}  build {name} (CPU time)")
    titles = case_titles({i: draft.manifest.cases[i] for i in plan.targeted_cases})
    for case_id, job in draft.jobs.items():
        if slot := plan.slots.get(case_id):
            print(f"{duration(slot.seconds):>9} {slot.memory_gb:>7.2f} GB  {slot.title}")
        for variant, reason in job.skips.items():
            print(f"{'skipped':>20}  {titles[case_id]}, {variant}: {reason}")
    slots = plan.slots.values()
    peak = max((slot.memory_gb for slot in slots), default=0)
    final = len(plan.targeted_cases) - len(draft.jobs)
    building = sum(to_build.values())
    builds = f", after {duration(building)} of CPU time for builds" if building else ""
    print(
        f"{counted(len(slots), 'case')} to run, {final} final. "
        f"About {duration(sum(map(_case_seconds, slots)))} and {peak:.2g} GB{builds}."
    )


def _case_seconds(slot: Slot) -> float:
    return slot.seconds + _HARNESS_SECONDS_A_CASE


def _build_seconds(plan: Plan) -> dict[str, float]:
    """CPU time, for each backend that is not built yet."""
    backends = {name: Backend.load(Path(folder)) for name, folder in plan.backend_folders.items()}
    return {
        name: backend.manifest.build_seconds
        for name, backend in backends.items()
        if not cache.is_complete(backend.build_folder)
    }
