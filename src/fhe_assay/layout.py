"""Where things are: the files that ship with the harness, and those of a run."""

from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def shipped(name: str = "") -> Path:
    """The Snakefile, workflows, impls, configs or datasets, in a checkout or an installed wheel."""
    bundle = PACKAGE / "bundle"
    return (bundle if bundle.is_dir() else PACKAGE.parents[1]) / name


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
    def summarised(self) -> Path:
        """Holds the hash of the manifest and records from which the summary was made."""
        return self.results / ".summarised"

    @property
    def attempt(self) -> Path:
        """The latest invocation's agenda, jobs and stamps."""
        return self.results / ".attempt"

    @property
    def agenda(self) -> Path:
        return self.attempt / "agenda.json"

    def job(self, case_id: str) -> Path:
        return self.attempt / "jobs" / f"{case_id}.json"

    def stamp(self, token: str, stage: str, name: str) -> Path:
        return self.attempt / token / stage / f"{name}.json"

    def record(self, case_id: str) -> Path:
        return self.results / "records" / f"{case_id}.json"

    def log(self, stage: str, name: str) -> Path:
        return self.results / "logs" / stage / f"{name}.log"

    def exhibit(self, study: str, name: str, suffix: str) -> Path:
        return self.figures / study / f"{name}.{suffix}"
