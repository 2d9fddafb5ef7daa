"""Sets the time and error that `assay advise` gives for each worked example beside measured ones.

Unit costs come from the short runs of configs/advise, never from the case that they predict.
Usage: python benchmarks/advised_times.py WORKDIR [gelu|readings|auction ...]
"""

import csv
import json
import subprocess
import sys
from pathlib import Path

CONFIGS = Path(__file__).resolve().parents[1] / "configs"
GELU = ["--function", "0.5*x*(1+erf(x/sqrt(2)))", "--domain", "-8", "8", "--max-error", "1e-4"]
READINGS = ["--data", f"{CONFIGS}/examples/readings.csv", "--column", "glucose"]
# The file that records unit costs, the question, the advised time and the measured one.
EXAMPLES = {
    "gelu": ("lookup", ["lookup", *GELU], "seconds", "evaluate_cpu"),
    "readings": (
        "encrypt",
        ["upload", *READINGS, "--bandwidth", "12.5MB/s"],
        "client_seconds",
        "total_cpu",
    ),
    "auction": (
        "circuit",
        ["circuit", f"{CONFIGS}/examples/auction.py", "--width", "6"],
        "seconds",
        "evaluate_cpu",
    ),
}


def assay(workdir: Path, *words: str) -> str:
    command = [sys.executable, "-m", "fhe_assay", *words]
    return subprocess.run(
        command, cwd=workdir, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def compare(workdir: Path, example: str) -> str:
    costs, question, advised_time, measured_time = EXAMPLES[example]
    check = f"{example}.yaml"
    assay(workdir, "run", "--config", f"{CONFIGS}/advise/{costs}.yaml", "--name", "costs")
    options = ["--name", "costs", "--json", "--write", check, "--force"]
    advice = json.loads(assay(workdir, "advise", *question, *options))["recommended"]
    assay(workdir, "run", "--config", check, "--name", example)
    with (workdir / "results" / example / "summary.csv").open(encoding="utf-8") as stream:
        found = {row["metric"]: float(row["value"]) for row in csv.DictReader(stream)}
    advised, measured = advice[advised_time], found[measured_time]
    error = found.get("decrypted_error", found.get("max_error", 0))
    return (
        f"{example}: {advice['variant']}, advised {advised:.3g} s, measured {measured:.3g} s "
        f"({advised / measured - 1:+.0%}); error {error:.3g}, "
        f"bound {advice.get('error_bound', 0):.3g}"
    )


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= EXAMPLES.keys():
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or EXAMPLES:
        print(compare(folder, name), flush=True)
