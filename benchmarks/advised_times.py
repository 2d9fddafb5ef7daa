"""Sets the time and error that `assay advise` gives for some questions beside measured ones.

Unit costs come from the short runs of configs/advise, never from the case that they predict.
Usage: python benchmarks/advised_times.py WORKDIR [lookup|readings|auction ...]
"""

import csv
import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fhe_assay.schema.yaml_file import dump_yaml, parse_yaml

CONFIGS = Path(__file__).resolve().parents[1] / "configs"
# Function, domain, largest error, values, and the fractional bits of fixed-point inputs.
LOOKUPS = [
    ("0.5*x*(1+erf(x/sqrt(2)))", (-8, 8), 1e-4, 4096, None),
    ("sigmoid", (-8, 8), 1e-6, 1, None),
    ("log(x)", (1, 128), 1e-4, 64, None),
    ("exp(x)", (-4, 4), 1e-7, 20000, None),
    ("relu(x)", (-8, 8), 1e-3, 1, None),
    ("abs(x-0.3)", (-1, 1), 1e-3, 4096, None),
    ("sqrt", (0, 128), 1e-2, 2, None),
    ("floor(x)", (0, 16), 1e-2, 10000, 4),
    ("sin(200*x)", (0, 1), 1e-3, 8, None),
    ("exp(-(100*(x-0.3))^2)", (-8, 8), 1e-2, 4, None),
]
# An option is run too if it is advised at up to this many times the best.
RIVAL_FACTOR = 4
READINGS = ["--data", f"{CONFIGS}/examples/readings.csv", "--column", "glucose"]
# The file that records unit costs, the question, the advised time and the measured one.
EXAMPLES = {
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


def record_costs(workdir: Path, kind: str) -> None:
    assay(workdir, "run", "--config", f"{CONFIGS}/advise/{kind}.yaml", "--name", "costs")


def summary(workdir: Path, run: str) -> list[dict[str, str]]:
    with (workdir / "results" / run / "summary.csv").open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def compare(workdir: Path, example: str) -> str:
    costs, question, advised_time, measured_time = EXAMPLES[example]
    check = f"{example}.yaml"
    record_costs(workdir, costs)
    options = ["--name", "costs", "--json", "--write", check, "--force"]
    advice = json.loads(assay(workdir, "advise", *question, *options))["recommended"]
    assay(workdir, "run", "--config", check, "--name", example)
    found = {row["metric"]: float(row["value"]) for row in summary(workdir, example)}
    advised, measured = advice[advised_time], found[measured_time]
    error = found.get("max_error", 0)
    return (
        f"{example}: {advice['variant']}, advised {advised:.3g} s, measured {measured:.3g} s "
        f"({advised / measured - 1:+.0%}); error {error:.3g}, "
        f"bound {advice.get('error_bound', 0):.3g}"
    )


@dataclass
class Asked:
    """A question on a function, its answers, and the experiments that check them."""

    title: str
    values: int
    seconds: float
    """To answer it, with the start of Python."""
    advice: dict[str, Any]
    fresh: dict[str, Any]
    """The advice with no records but the reference run's."""
    experiments: list[dict[str, Any]]
    """The written study's first, then the rivals'."""


def ask(workdir: Path, question: tuple[Any, ...]) -> Asked:
    function, domain, error, values, bits = question
    words = ["--function", function, "--domain", *domain, "--max-error", error, "--values", values]
    words = [
        "advise",
        "lookup",
        "--json",
        *map(str, words),
        *[f"--precision-bits={bits}"] * bool(bits),
    ]
    fresh = json.loads(assay(workdir, *words, "--name", "reference"))
    began = time.perf_counter()
    answer = json.loads(assay(workdir, *words, "--write", "check.yaml", "--force"))
    seconds = time.perf_counter() - began
    (written,) = parse_yaml((workdir / "check.yaml").read_text(), "check.yaml")["experiments"]
    best, *others = (option for option in answer["options"] if option["eligible"])
    near = [option for option in others if option["seconds"] <= RIVAL_FACTOR * best["seconds"]]
    rivals = [rival_experiment(written, option, error, values) for option in near]
    title = f"{function} on {list(domain)} to {error:g}, {values} values"
    return Asked(title, values, seconds, best, fresh["recommended"], [written, *rivals])


def rival_experiment(
    written: dict[str, Any], option: dict[str, Any], error: float, values: int
) -> dict[str, Any]:
    """Where values are looked up one by one, only one is."""
    params = {key: written["params"][key] for key in ("function", "domain", "precision_bits")}
    if option["variant"] == "polynomial":
        params["max_error"] = error
    else:
        params |= {key: option[key] for key in ("table_bits", "precision_bits")}
        params |= dict.fromkeys(filter("none".__ne__, option["reductions"].split("+")), "auto")
        params |= {"round_to_nearest": True, "samples": 1024}
    params["values"] = values if option["slots"] > 1 else 1
    return written | {
        "backends": [option["backend"]],
        "variants": [option["variant"]],
        "params": params,
    }


def compare_lookups(workdir: Path) -> str:
    record_costs(workdir, "lookup")
    questions = [ask(workdir, question) for question in LOOKUPS]
    study = {"study": "lookups", "experiments": [e for q in questions for e in q.experiments]}
    (workdir / "lookups.yaml").write_text(dump_yaml(study))
    assay(workdir, "run", "--config", "lookups.yaml", "--name", "lookups", "--rounds", "1")
    rows = summary(workdir, "lookups")

    def measured(experiment: dict[str, Any], metric: str) -> float:
        return next(
            float(row["value"])
            for row in rows
            if ([row["backend"]], [row["variant"]])
            == (experiment["backends"], experiment["variants"])
            and row["metric"] == metric
            and experiment["params"].items() <= json.loads(row["params"]).items()
        )

    lines = []
    for asked in questions:
        times = [
            (measured(e, "evaluate_cpu") * asked.values / e["params"].get("values", 1), e)
            for e in asked.experiments
        ]
        (own, written), advice, fresh = times[0], asked.advice, asked.fresh
        lines.append(
            f"{asked.title}: {advice['variant']} on {advice['backend']} ({advice['security']}), "
            f"advised {advice['seconds']:.3g} s, measured {own:.3g} s; error "
            f"{measured(written, 'decrypted_error'):.3g}, bound {advice['error_bound']:.3g}; "
            f"answered in {asked.seconds:.1f} s"
        )
        named = f"{fresh['variant']} on {fresh['backend']}"
        lines.append(f"  advised from the reference run: {named}, {fresh['seconds']:.3g} s")
        lines += (f"  {e['variants'][0]} on {e['backends'][0]}: {t:.3g} s" for t, e in times[1:])
    return "\n".join(lines)


if __name__ == "__main__":
    names = ["lookup", *EXAMPLES]
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(names):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or names:
        print(compare_lookups(folder) if name == "lookup" else compare(folder, name), flush=True)
