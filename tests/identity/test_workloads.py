"""Which edits of a study make new cases."""

import shutil

import pytest

from fhe_assay.system.package import PACKAGE
from fhe_assay.workload import catalog, security, sources
from fhe_assay.workload.catalog import Module

WORKLOAD = """
from fhe_assay.api import Variant, Workload
from paper import inputs
from sibling.tables import SIZE
import released

class Square(Workload):
    summary = "Squares."
    variants = {"fast": Variant("the technique", known_break="leaks")}

    def draw(self, task):
        return inputs.draw(task.rng("x"), SIZE)
"""
DRAW = "def draw(rng, n):\n    return rng.random(n)\n"
STUDY = {
    "paper/__init__.py": '"""A paper."""',
    "paper/workloads/__init__.py": "",
    "paper/workloads/square.py": WORKLOAD,
    "paper/inputs.py": DRAW,
    "paper/unused.py": "A = 1",
    "paper/weights.csv": "1",
    "paper/README.md": "Old.",
    "paper/exhibits/table1.py": "A = 1",
    "paper/configs/paper.yaml": "study: a",
    "sibling/tables.py": "SIZE = 1",
    "released.py": "A = 1",
    "released-1.0.dist-info/RECORD": "released.py,,\n",
}
SQUARE = "paper/workloads/square.py"


def reworded(old, new):
    assert old in WORKLOAD
    return {SQUARE: WORKLOAD.replace(old, new)}


def drawing(line):
    return {"paper/inputs.py": f"{DRAW}{line}\n"}


READS = drawing("WEIGHTS = Path(__file__).with_name(name + '.csv')")
IMPORTS = drawing("chosen = importlib.import_module(f'paper.{name}')")
MOVED = {"paper/inputs.py": None, "paper/deep/__init__.py": "", "paper/deep/values.py": DRAW}
MOVED[SQUARE] = WORKLOAD.replace("paper import", "..deep import").replace("inputs", "values")
UPGRADED = {"released-1.0.dist-info/RECORD": None, "released-1.1.dist-info/RECORD": "released.py,"}
OWN_VARIANT = {"paper/inputs.py": "from sibling.tables import Variant\nA = Variant('haar')"}

# What the study has besides, and the edit.
FREE = {
    "comment": ({}, {"paper/inputs.py": f'"""Inputs."""\n\n# of __file__\n{DRAW}'}),
    "package's docstring": ({}, {"paper/__init__.py": '"""Reworded."""'}),
    "summary": ({}, reworded("Squares.", "Squares integers.")),
    "variant's summary": ({}, reworded("the technique", "ours")),
    "moved and renamed module": ({}, MOVED),
    "unused module": ({}, {"paper/unused.py": "A = 2"}),
    "file that nothing can find": ({}, {"paper/weights.csv": "2"}),
    "exhibit": (READS | IMPORTS, {"paper/exhibits/table1.py": "A = 2"}),
    "readme and config": (READS, {"paper/README.md": "New.", "paper/configs/paper.yaml": "a: 1"}),
}
COUNTED = {
    "code": ({}, {"paper/inputs.py": DRAW.replace("random", "normal")}),
    "known break": ({}, reworded("leaks", "")),
    "package's code": ({}, {"paper/__init__.py": "import os\nos.environ['A'] = '1'"}),
    "inner package's code": ({}, {"paper/workloads/__init__.py": "import paper.unused"}),
    "sibling package": ({}, {"sibling/tables.py": "SIZE = 2"}),
    "release": ({}, UPGRADED),
    "package installed from a folder": (
        {"released-1.0.dist-info/direct_url.json": "{}"},
        {"released.py": "A = 2"},
    ),
    "sibling in the study's own release": (
        {"paper-1.dist-info/RECORD": "paper/__init__.py,,\nsibling/tables.py,,\n"},
        {"sibling/tables.py": "SIZE = 2"},
    ),
    "another module under the same name": (
        {},
        reworded("import inputs", "import unused as inputs"),
    ),
    "data file": (READS, {"paper/weights.csv": "2"}),
    "resource": (drawing("from importlib.resources import files"), {"paper/weights.csv": "2"}),
    "named config": (
        drawing("A = Path(__file__).parent / 'configs/paper.yaml'"),
        {"paper/configs/paper.yaml": "a: 1"},
    ),
    "import by a computed name": (IMPORTS, {"paper/unused.py": "A = 2"}),
    "import by a string": (
        drawing("__import__('other')") | {"other.py": "A = 1"},
        {"other.py": "A = 2"},
    ),
    "import of all": (drawing("from paper import *"), {"paper/unused.py": "A = 2"}),
    "import inside a function": (
        drawing("def f():\n    from . import unused"),
        {"paper/unused.py": "A = 2"},
    ),
    "compiled module": (drawing("import fast") | {"fast.so": "1"}, {"fast.so": "2"}),
    "summary that is read": (drawing("A = len(w.summary)"), reworded("Squares.", "Other.")),
    "docstring that is read": (drawing("A = paper.f.__doc__"), {SQUARE: f'"""1"""{WORKLOAD}'}),
    "a Variant of its own": (
        OWN_VARIANT,
        {"paper/inputs.py": OWN_VARIANT["paper/inputs.py"].replace("haar", "bior")},
    ),
    "name that is read": (
        drawing("SEED = __name__"),
        MOVED | {"paper/deep/values.py": f"{DRAW}SEED = __name__\n"},
    ),
}


@pytest.fixture
def site(tmp_path, monkeypatch, write):
    write(tmp_path / "site", STUDY)
    monkeypatch.syspath_prepend(tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def digest(site, forget):
    def now(root=site, package="paper"):
        forget()
        path = root / package / "workloads/square.py"
        return sources.source_digest(Module(f"{package}.workloads.square", path))

    return now


@pytest.mark.parametrize("edit", [*FREE, *COUNTED])
def test_an_edit_counts_only_if_it_can_change_a_measurement(site, digest, write, edit):
    besides, change = (FREE | COUNTED)[edit]
    write(site, besides)
    before = digest()
    write(site, change)
    assert (digest() != before) == (edit in COUNTED)


def test_a_study_may_move_and_take_another_name(site, digest, write, monkeypatch):
    write(site, READS)
    before = digest()
    moved = site.rename(site.with_name("elsewhere"))
    write(moved, reworded("from paper", "from renamed"))
    (moved / "paper").rename(moved / "renamed")
    monkeypatch.syspath_prepend(moved)
    assert digest(moved, "renamed") == before


@pytest.mark.parametrize(
    ("line", "table", "counts"),
    [
        ("", "_DENSE_2024", False),
        ("modulus_limit(n)", "_DENSE_2024", True),
        ("modulus_limit(n)", "_DENSE_2018", False),
        ("modulus_limit(n)", "sparse", False),
        ("modulus_limit(n, 64)", "sparse", True),
        ("limit = partial(modulus_limit, hamming_weight=64)", "sparse", True),
    ],
)
def test_a_security_table_counts_where_it_sets_parameters(
    site, digest, write, monkeypatch, line, table, counts
):
    write(site, drawing(line))
    before = digest()
    limits = security._SPARSE_BY_WEIGHT[64] if table == "sparse" else getattr(security, table)
    monkeypatch.setitem(limits, 14, limits[14] - 1)
    assert (digest() != before) == counts


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "counts"),
    [
        ("contract.py", "hashlib.sha256", "hashlib.sha512", "", True),
        ("contract.py", "Randomness for inputs", "Reworded", "", False),
        ("contract.py", "def key_group", "def new_hook(self): ...\n    def key_group", "", False),
        ("distinct.py", "_ATTEMPTS = ", "_ATTEMPTS = 1", "DistinctRounds(draw, draw)", True),
        ("distinct.py", "_ATTEMPTS = ", "_ATTEMPTS = 1", "", False),
    ],
)
def test_the_api_counts_where_it_draws_inputs(
    site, digest, write, tmp_path, monkeypatch, file, old, new, line, counts
):
    path = shutil.copytree(PACKAGE / "workload", tmp_path / "harness/workload") / file
    monkeypatch.setattr(sources, "PACKAGE", tmp_path / "harness")
    write(site, drawing(line))
    before = digest()
    path.write_text(path.read_text().replace(old, new))
    assert new in path.read_text()
    assert (digest() != before) == counts


def test_no_built_in_workload_reaches_an_exhibit_or_reads_its_own_prose():
    for module in catalog.workload_modules().values():
        readings = sources._readings(module)
        assert not [name for name in readings if ".exhibits" in name or name.endswith(".advice")]
        assert not [r.name for r in readings.values() if r.words & {"attr=summary", "'summary'"}]
