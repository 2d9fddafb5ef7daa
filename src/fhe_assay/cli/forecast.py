"""What `--dry-run` shows."""

from pathlib import Path

from fhe_assay.planning.draft import Draft
from fhe_assay.provision import cache
from fhe_assay.provision.backend import Backend
from fhe_assay.records.titles import case_titles
from fhe_assay.system.quantities import counted, duration

_HARNESS_SECONDS_A_CASE = 0.25


def show(draft: Draft) -> None:
    plan = draft.plan
    print(f"Run '{plan.run}' at scale {draft.manifest.scale}. Forecast of time and memory:")
    build_seconds = 0.0
    for name, folder in plan.backend_folders.items():
        backend = Backend.load(Path(folder))
        if not cache.is_complete(backend.build_folder):
            build_seconds += backend.manifest.build_seconds
            print(
                f"{duration(backend.manifest.build_seconds):>9} {'':>10}  build {name} (CPU time)"
            )
    titles = case_titles({i: draft.manifest.cases[i] for i in plan.targeted_cases})
    for case_id, job in draft.jobs.items():
        if slot := plan.slots.get(case_id):
            print(f"{duration(slot.seconds):>9} {slot.memory_gb:>7.2f} GB  {slot.title}")
        for variant, reason in job.skips.items():
            print(f"{'skipped':>20}  {titles[case_id]}, {variant}: {reason}")
    slots = plan.slots.values()
    seconds = sum(slot.seconds + _HARNESS_SECONDS_A_CASE for slot in slots)
    peak = max((slot.memory_gb for slot in slots), default=0)
    final = len(plan.targeted_cases) - len(draft.jobs)
    builds = f", after {duration(build_seconds)} of CPU time for builds" if build_seconds else ""
    print(
        f"{counted(len(slots), 'case')} to run, {final} final. "
        f"About {duration(seconds)} and {peak:.2g} GB{builds}."
    )
