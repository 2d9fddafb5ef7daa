"""Drives the real command in a throwaway work folder."""

import csv
import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import venv
import zipfile
from dataclasses import dataclass
from pathlib import Path

import yaml

REPOSITORY = Path(__file__).resolve().parents[1]
TOY = REPOSITORY / "tests/toy"
ASSAY = (sys.executable, "-m", "fhe_assay")


def install_wheel(folder):
    """A virtual environment with the wheel unpacked in it, which borrows our dependencies."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder.parent]
    subprocess.run(build, cwd=REPOSITORY, check=True, capture_output=True)
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/python*/site-packages"))
    with zipfile.ZipFile(next(folder.parent.glob("*.whl"))) as wheel:
        wheel.extractall(packages)
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    return packages


def listings(page, language=r"\w+"):
    """The fenced blocks of a text, as (language, content)."""
    return re.findall(rf"(?ms)^```({language})\n(.*?)^```", page)


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    def __repr__(self):
        return f"status {self.status}\n{self.out}\n{self.err}"

    def refused(self, *words):
        """Assert status 2 and one message, with all these words and no traceback."""
        assert self.status == 2, self
        assert "Traceback" not in self.err, self
        for word in words:
            assert word in self.err, self


class Sandbox:
    """With `toy`, the cache is private and the toy study is installed; without, real backends are
    built into the user's cache."""

    def __init__(self, root, *, toy=True):
        self.root, self.work = root, root / "work"
        self.work.mkdir(parents=True)
        self.site, self.cache, self.journal = root / "site", root / "cache", root / "journal"
        self.env = {key: value for key, value in os.environ.items() if key != "ASSAY_MIRROR"}
        self.env["PYTHONPATH"] = os.pathsep.join(map(str, (self.site, REPOSITORY / "src")))
        # No test asserts a time, so none need wait for another's timed cases.
        self.env["ASSAY_TIMING_LOCK_DIR"] = "" if toy else str(root / "locks")
        if toy:
            self.env |= {"ASSAY_CACHE": str(self.cache), "TOY_JOURNAL": str(self.journal)}
            self._install_toy_study()

    def _install_toy_study(self):
        shutil.copytree(TOY / "toy_study", self.site / "toy_study")
        info = self.site / "toy_study-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toy-study\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[fhe_assay.studies]\ntoy = toy_study\n")

    def backend(self, name="toy", variants=("slow", "fast"), **manifest):
        """Write a copy of the toy backend, and return the options that bring it in."""
        folder = self.root / "backends" / name
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(TOY / "toy_backend.py", folder / "main.py")
        content = {
            "name": name,
            "library": {"name": "toy", "version": "1"},
            "run": ["{python}", "{source}/main.py"],
            "workloads": {"square": {"variants": list(variants)}},
        }
        (folder / "backend.yaml").write_text(yaml.safe_dump(content | manifest))
        return "--backend-path", str(folder)

    def parrot(self, name, reply, **manifest):
        """Write a backend for the workload `ping` that answers every request with one line."""
        script = f"while read -r _; do echo {shlex.quote(reply)}; done"
        offers = {"ping": {"variants": ["slow"]}}
        return self.backend(name, run=["sh", "-c", script], workloads=offers, **manifest)

    def own_study(self, *experiments, name="mine"):
        """Write a user's study, and return the options that run it."""
        path = self.work / f"{name}.yaml"
        path.write_text(yaml.safe_dump({"study": name, "experiments": list(experiments)}))
        return "--config", str(path)

    def toy_experiments(self, *experiments):
        """Replace the toy study's experiments: `assay run toy` draws least, and so ends soonest."""
        path = self.site / "toy_study/configs/paper.yaml"
        defaults = {"workload": "square", "exhibits": ["table1"], "backends": ["toy"], "rounds": 2}
        content = yaml.safe_load(path.read_text())
        content["experiments"] = [defaults | experiment for experiment in experiments]
        path.write_text(yaml.safe_dump(content))

    def start(self, *words, command=ASSAY, env=None, **popen):
        return subprocess.Popen(
            [*command, *map(str, words)],
            cwd=self.work,
            env=self.env | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **popen,
        )

    def assay(self, *words, command=ASSAY, env=None, expect=None):
        with self.start(*words, command=command, env=env) as process:
            out, err = process.communicate()
        outcome = Outcome(process.returncode, out, err)
        assert expect in (None, outcome.status), outcome
        return outcome

    def snakemake(self, *words, **options):
        command = (sys.executable, "-m", "snakemake", "--snakefile", REPOSITORY / "Snakefile")
        return self.assay(*words, command=command, **options)

    def table(self, path):
        with (self.work / path).open(newline="", encoding="utf-8") as stream:
            return list(csv.DictReader(stream))

    def summary(self, run="quick", **wanted):
        """The rows of summary.csv that have these cells."""
        rows = self.table(f"results/{run}/summary.csv")
        return [row for row in rows if all(row[key] == cell for key, cell in wanted.items())]

    def records(self, run="quick"):
        paths = sorted((self.work / "results" / run / "records").glob("*.json"))
        return {path.stem: json.loads(path.read_text()) for path in paths}

    def events(self):
        """What the toy backends have done, in order, as (event, process id)."""
        lines = self.journal.read_text().splitlines() if self.journal.exists() else []
        return [(event, int(pid)) for event, pid in map(str.split, lines)]
