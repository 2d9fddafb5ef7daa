"""`fhe_assay.load`: a stored run as frames, for a notebook. See docs/extending.md."""

import json
import warnings
from functools import cached_property
from os import PathLike
from pathlib import Path

import pandas as pd
from pydantic import JsonValue

from fhe_assay.analysis import frames
from fhe_assay.analysis.claims import judge_study
from fhe_assay.analysis.run import Run, load_run
from fhe_assay.records.paths import FoundPaths
from fhe_assay.records.titles import worded
from fhe_assay.system.errors import InputError
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog


class LoadedRun:
    """Each frame is made when it is first asked for. Values are in base units: see `unit`."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def __repr__(self) -> str:
        studies = ", ".join(self._run.manifest.studies)
        return f"<run in {self._run.paths.results} ({studies}): .summary, .claims, .samples>"

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each case, variant and metric, with its 95% interval in `low` and `high`."""
        return _with_parameters(frames.summary(self._run))

    @cached_property
    def samples(self) -> pd.DataFrame:
        """A row for each case, variant, metric, process and round."""
        return _with_parameters(frames.samples(self._run))

    @cached_property
    def claims(self) -> pd.DataFrame:
        """A row for each claim and backend. A study that is not installed keeps its verdicts."""
        parts = [
            frames.claims_of(judge_study(self._run, name))
            if entry.own or name in catalog.studies()
            else self._stored_claims(name)
            for name, entry in self._run.manifest.studies.items()
        ]
        filled = [part for part in parts if not part.empty]
        return pd.concat(filled, ignore_index=True) if filled else frames.claims_of([])

    def _stored_claims(self, study: str) -> pd.DataFrame:
        path = self._run.paths.claims
        if not path.is_file():
            remedy = "`assay report --study-path DIR` writes it"
            warnings.warn(f"the claims of '{study}' need {path}; {remedy}", stacklevel=4)
            return frames.claims_of([])
        stored = frames.read_claims(path)
        return stored[stored["study"] == study]


def load_frames(path: str | PathLike[str]) -> LoadedRun:
    folder = shipped("results/reference") if path == "reference" else Path(path).expanduser()
    patterns = ("manifest.json", "results/*/manifest.json", "*/manifest.json")
    found = next(filter(None, (sorted(folder.glob(each)) for each in patterns)), [])
    if not found:
        raise InputError(
            f"'{folder}' holds no run: give a folder with a manifest.json, such as "
            'results/quick, or "reference"'
        )
    if len(found) > 1:
        runs = ", ".join(f"'{each.parent}'" for each in found)
        raise InputError(f"'{folder}' holds several runs; give one of {runs}")
    place = found[0].parent.resolve()
    return LoadedRun(load_run(FoundPaths(place.name, place)))


def _with_parameters(frame: pd.DataFrame) -> pd.DataFrame:
    """A column for each key of `params`; one named like another column starts with `param_`."""
    cells = {
        text: {key: _cell(key, value) for key, value in json.loads(text).items()}
        for text in frame["params"].unique()
    }
    columns = pd.DataFrame(list(cells.values()), index=list(cells))
    for name in frame.columns.intersection(columns.columns):
        free = f"param_{name}"
        while free in columns:
            free = f"param_{free}"
        columns = columns.rename(columns={name: free})
    return frame.join(columns, on="params")


def _cell(key: str, value: JsonValue) -> object:
    """Hashable, so that pandas can group by it."""
    if isinstance(value, dict):
        return worded(value) if key == "data" else json.dumps(value, sort_keys=True)
    return tuple(_cell(key, each) for each in value) if isinstance(value, list) else value
