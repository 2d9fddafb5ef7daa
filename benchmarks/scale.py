"""The harness's own cost: `python benchmarks/scale.py [CASES...]`, on an idle machine.

Each case is timed, with three variants, six rounds and three fresh backend processes. The backend
is a shell loop that answers at once. Exits with status 1 if a budget is passed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent
ANSWER = """while read -r _; do echo '{"protocol": 1, "status": "ok"}'; done"""
SECONDS_A_CASE, PLANNING_SECONDS, IDLE_SECONDS = 0.25, 30, 5
MOST_CASES_WHEN_IDLE = 500


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_mb: float


def lay_out(folder: Path, cases: int) -> None:
    """A study package and a backend, as a user's would reach the harness."""
    experiment = {"workload": "idle", "backends": ["idle"], "exhibits": ["count"], "rounds": 6}
    study = {"study": "idle", "experiments": [experiment | {"sweep": {"count": [*range(cases)]}}]}
    backend = {
        "name": "idle",
        "library": {"name": "none", "version": "1"},
        "run": ["sh", "-c", ANSWER],
        "workloads": {"idle": {"variants": ["slow", "fast", "other"]}},
    }
    files = {
        "site/idle_study/__init__.py": "",
        "site/idle_study/configs/idle.yaml": yaml.safe_dump(study),
        "site/idle_study/exhibits/count.py": (HERE / "count.py").read_text(),
        "site/idle_study/workloads/idle.py": (HERE / "idle.py").read_text(),
        "site/idle_study-1.dist-info/METADATA": "Name: idle-study\nVersion: 1\n",
        "site/idle_study-1.dist-info/entry_points.txt": "[fhe_assay.studies]\nidle = idle_study\n",
        "backend/backend.yaml": yaml.safe_dump(backend),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def measure(folder: Path, module: str, *words: str) -> Cost:
    search = os.pathsep.join(map(str, (folder / "site", HERE.parent / "src")))
    env = os.environ | {"PYTHONPATH": search, "ASSAY_CACHE": str(folder / "cache")}
    command, started = [sys.executable, "-m", module, *words], time.monotonic()
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "log").read_text()[-2000:])
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def within_budgets(folder: Path, cases: int) -> bool:
    lay_out(folder, cases)
    run = ("fhe_assay", "run", "idle", "--backend-path", "backend")
    costs = {
        "plan": measure(folder, *run, "--dry-run"),
        "whole run": measure(folder, *run),
        "nothing to do": measure(folder, *run),
        "report": measure(folder, "fhe_assay", "report"),
    }
    assert len(list(folder.glob("results/quick/records/*.json"))) == cases
    for step, cost in costs.items():
        print(f"| {cases} | {step} | {cost.wall:.1f} | {cost.cpu:.1f} | {cost.peak_mb:.0f} |")
    whole = costs.pop("whole run")
    print(f"| {cases} | whole run, a case | {whole.wall / cases:.3f} | {whole.cpu / cases:.3f} | |")
    return (
        whole.wall / cases < SECONDS_A_CASE
        and costs["plan"].wall < PLANNING_SECONDS
        and (cases > MOST_CASES_WHEN_IDLE or costs["nothing to do"].wall < IDLE_SECONDS)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=int, nargs="*", default=[500, 5000])
    counts, verdicts = parser.parse_args().cases, []
    print("| Cases | Step | Wall (s) | CPU (s) | Peak (MB) |\n|---|---|---|---|---|", flush=True)
    for cases in counts:
        with tempfile.TemporaryDirectory() as folder:
            verdicts.append(within_budgets(Path(folder), cases))
    print("All within budget." if all(verdicts) else "A budget is passed.")
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
