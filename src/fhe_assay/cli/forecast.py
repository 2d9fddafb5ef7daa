"""What `--dry-run` shows."""

from pathlib import Path

from fhe_assay.cli.wording import counted, duration
from fhe_assay.planning.plan import Plan
from fhe_assay.provision import cache
from fhe_assay.provision.backend import Backend
from fhe_assay.titles import case_titles

_HARNESS_SECONDS_A_CASE = 0.5


def show(plan: Plan) -> None:
    agenda = plan.agenda
    print(f"Run '{agenda.run}' at scale {plan.manifest.scale}. Forecast of time and memory:")
    build_seconds = 0.0
    for name, folder in agenda.backend_folders.items():
        backend = Backend.load(Path(folder))
        if not cache.is_complete(backend.build_folder):
            build_seconds += backend.manifest.build_seconds
            print(
                f"{duration(backend.manifest.build_seconds):>9} {'':>10}  build {name} (CPU time)"
            )
    titles = case_titles({i: plan.manifest.cases[i] for i in agenda.targeted_cases})
    for case_id, job in plan.jobs.items():
        if slot := agenda.slots.get(case_id):
            print(f"{duration(slot.seconds):>9} {slot.memory_gb:>7.2f} GB  {slot.title}")
        for variant, reason in job.skips.items():
            print(f"{'skipped':>20}  {titles[case_id]}, {variant}: {reason}")
    slots = agenda.slots.values()
    seconds = sum(slot.seconds + _HARNESS_SECONDS_A_CASE for slot in slots)
    peak = max((slot.memory_gb for slot in slots), default=0)
    final = len(agenda.targeted_cases) - len(plan.jobs)
    builds = f", after {duration(build_seconds)} of CPU time for builds" if build_seconds else ""
    print(
        f"{counted(len(slots), 'case')} to run, {final} final. "
        f"About {duration(seconds)} and {peak:.2g} GB{builds}."
    )
