import csv

import pytest

from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_run
from fhe_assay.schema.yaml_file import dump_yaml
from fhe_assay.system.errors import InputError

LOOKUP = {"function": "x", "domain": [0, 1], "precision_bits": 30, "table_bits": 4}
PROGRAM = """
from fhe_assay.circuits import Input

def inputs(word):
    return {"a": Input(shape=%d), "b": Input()}

def main(a, b):
    return a[0] > b
"""


def lookup(sweep=None, **params):
    return {
        "workload": "lookup",
        "backends": ["model"],
        "params": LOOKUP | params,
        "sweep": sweep or {},
    }


@pytest.mark.parametrize(
    ("experiment", "limit"),
    [
        (lookup(function="x" + "+0" * 1000), "limit is 2000"),
        (lookup(function="sin(" * 101 + "x" + ")" * 101), "limit of 100"),
        (lookup(table_bits=25), "limits are 1 and 24"),
        (
            lookup({key: list(range(1, 30)) for key in ("values", "samples", "precision_bits")}),
            "limit of 20000",
        ),
        (
            {"workload": "circuit", "backends": ["model"], "params": {"program": "wide.py"}},
            "to 100,000",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_past_a_limit_planning_refuses_and_names_it(tmp_path, experiment, limit):
    (tmp_path / "wide.py").write_text(PROGRAM % 100_000)
    (path := tmp_path / "mine.yaml").write_text(
        dump_yaml({"study": "mine", "experiments": [experiment]})
    )
    with pytest.raises(InputError, match=limit):
        plan_run(Options(config=path, workdir=tmp_path, dry_run=True))


def test_a_file_name_stays_text_everywhere(real):
    odd = "=a <b> $(touch made) 50%_&{x} | é.py"
    for name in (odd, "plain.py"):
        (real.work / name).write_text(PROGRAM % 1)
    sweep = {"program": [odd, "plain.py"]}
    study = real.own_study({"workload": "circuit", "backends": ["model"], "sweep": sweep})
    outcome = real.assay("run", *study, expect=0)

    figures = real.work / "figures/quick"
    assert "mine/comparison.md" in outcome.out
    assert not list(real.root.rglob("made"))
    pages = "".join(path.read_text() for path in figures.rglob("*.html"))
    assert "&lt;b&gt;" in pages and odd not in pages
    assert r"50\%\_" in (figures / "mine/comparison.tex").read_text()
    with (figures / "mine/comparison.csv").open(encoding="utf-8") as stream:
        assert next(csv.DictReader(stream))["program"] == f"'{odd}"
    assert (figures / "mine/trade-off.svg").exists()
