"""Where the files of a run are."""

from dataclasses import dataclass
from pathlib import Path

REFERENCE = "reference"
"""The run that ships with the project."""
REPORT_FILES = (
    "cases.html",
    "libraries.html",
    "macros.tex",
    "setup.tex",
    "exhibits.tex",
    "CITATION.cff",
    "scorecard.md",
    "index.html",
)


@dataclass(frozen=True)
class RunPaths:
    run: str
    workdir: Path = Path()

    @property
    def results(self) -> Path:
        return self.workdir / "results" / self.run

    @property
    def figures(self) -> Path:
        return self.workdir / "figures" / self.run

    @property
    def manifest(self) -> Path:
        return self.results / "manifest.json"

    @property
    def summary(self) -> Path:
        return self.results / "summary.csv"

    @property
    def claims(self) -> Path:
        return self.results / "claims.csv"

    @property
    def report(self) -> Path:
        return self.figures / "index.html"

    @property
    def report_files(self) -> list[Path]:
        return [self.figures / name for name in REPORT_FILES]

    @property
    def study_files(self) -> Path:
        """Where each of the user's studies came from; private, as the manifest is shared."""
        return self.results / ".study-files.json"

    @property
    def drawn(self) -> Path:
        """What the stages after the records hand on to each other."""
        return self.results / ".drawn"

    @property
    def verdict(self) -> Path:
        """Exists only after a faultless run, so that a fault is told again until it is mended."""
        return self.drawn / "verdict"

    @property
    def attempt(self) -> Path:
        """The latest invocation's plan, jobs and receipts."""
        return self.results / ".attempt"

    @property
    def plan(self) -> Path:
        return self.attempt / "plan.json"

    @property
    def jobs(self) -> Path:
        return self.attempt / "jobs"

    def job(self, case_id: str) -> Path:
        return self.jobs / f"{case_id}.json"

    def handover(self, stage: str, study: str, exhibit: str, suffix: str = "json") -> Path:
        return self.drawn / stage / study / f"{exhibit}.{suffix}"

    def receipt(self, stage: str, name: str) -> Path:
        return self.attempt / stage / f"{name}.json"

    def record(self, case_id: str) -> Path:
        return self.results / "records" / f"{case_id}.json"

    def log(self, stage: str, name: str) -> Path:
        return self.results / "logs" / stage / f"{name}.log"

    def exhibit(self, study: str, name: str, suffix: str) -> Path:
        return self.figures / study / f"{name}.{suffix}"


def runs_in(workdir: Path) -> list[str]:
    return sorted(path.parent.name for path in workdir.glob("results/*/manifest.json"))


class FoundPaths(RunPaths):
    """A run's folder wherever it was copied to, given as `workdir`."""

    @property
    def results(self) -> Path:
        return self.workdir
