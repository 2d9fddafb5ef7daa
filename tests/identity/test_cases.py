"""Which edits of a study file and its data make new cases."""

import pytest
import yaml

from fhe_assay.planning import expand
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options
from fhe_assay.workload import catalog


@pytest.fixture
def identity(tmp_path, write):
    def now(folder="here", values="1\n2\n", data=None, **keys):
        experiment = {"workload": "encrypt", "backends": ["seal"], **keys}
        experiment["data"] = {"file": "values.csv", **(data or {})}
        text = yaml.safe_dump({"study": "mine", "experiments": [experiment]})
        write(tmp_path / folder, {"study.yaml": text, "values.csv": values})
        study = catalog.own_study("mine", tmp_path / folder / "study.yaml")
        lineups = Lineups.find([], [])
        (found,) = expand.expand(study, list(study.exhibits), "quick", lineups, Options())
        return found.case.identity()

    return now


@pytest.mark.parametrize(
    ("edit", "counts"),
    [
        ({"folder": "elsewhere"}, False),
        ({"timeout": 9}, False),
        ({"data": {"complete_rows": False, "skip_rows": []}}, False),
        ({"data": {"skip_rows": [1]}}, True),
        ({"data": {"decimal": ","}}, True),
        ({"values": "1\n2\n3\n"}, True),
    ],
)
def test_an_edit_counts_only_if_it_can_change_a_measurement(identity, edit, counts):
    assert (identity() != identity(**edit)) == counts


def test_a_new_method_measures_again(identity, monkeypatch):
    before = identity()
    monkeypatch.setattr(expand, "METHOD", expand.METHOD + 1)
    assert identity() != before
