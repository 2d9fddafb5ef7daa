"""A user's program: what identifies it, what it may import, and how wide and large it may be."""

import os
import sys

import numpy as np
import pytest

from fhe_assay.api import InputError
from fhe_assay.circuits import (
    CircuitTooLargeError,
    Input,
    Program,
    Style,
    WordType,
    builder,
    outline,
    select,
)
from fhe_assay.studies.bridging.workloads.circuit import load_program
from fhe_assay.workload import catalog

PROGRAM = """
from pathlib import Path
from fhe_assay.circuits import Input, SecureMod
from shapes.area import square
WEIGHT = int(Path(__file__).with_name("weight.txt").read_text())
def inputs(word): return {"x": Input(SecureMod, high=3)}
def main(x):
    from offset import OFFSET
    return WEIGHT * square(x) + OFFSET
"""
FILES = {
    "score.py": PROGRAM,
    "shapes/area.py": "def square(x): return x * x",
    "offset.py": "OFFSET = 1",
    "weight.txt": "2",
}


def written(folder):
    (folder / "shapes").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder / "score.py"


def identity(path):
    workload = catalog.workload("circuit")
    return workload.input_identity(workload.Params(program=path.name), path)


@pytest.mark.parametrize(
    ("name", "old", "new", "is_new_case"),
    [
        ("weight.txt", "2", "3", True),
        ("shapes/area.py", "*", "+", True),
        ("offset.py", "1", "2", True),
        ("score.py", "high=3", "high=4", True),
        ("score.py", "def main", "# A remark.\ndef main", False),
        ("shapes/area.py", "x", "side", False),
    ],
)
def test_identity_follows_what_is_computed(tmp_path, monkeypatch, name, old, new, is_new_case):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    path, edited = written(tmp_path), tmp_path / name
    before, stamp = identity(path), edited.stat()
    edited.write_text(FILES[name].replace(old, new))
    os.utime(edited, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert (identity(path) != before) == is_new_case


def test_two_programs_keep_their_own_modules_of_one_name(tmp_path):
    paths, outer = [written(tmp_path / name) for name in "ab"], list(sys.path)
    (tmp_path / "b/offset.py").write_text("OFFSET = 7")
    (tmp_path / "b/shapes/area.py").write_text("def square(x): return x")
    programs = [Program.load(path, WordType(8)) for path in paths]
    assert [p.expected({"x": np.array([3])}).item() for p in programs * 2] == [19, 13, 19, 13]
    assert sys.path == outer
    assert not {"shapes", "shapes.area", "offset"} & set(sys.modules)


def test_an_edit_to_a_module_that_it_imports_is_measured(real):
    path = written(real.work)
    (real.work / "shapes/area.py").write_text("from offset import *\ndef square(x): return x**N")
    experiment = {"workload": "circuit", "backends": ["model"], "variants": ["bridged"]}
    study = real.own_study(experiment | {"params": {"program": path.name}})
    for power, multiplications in ((2, 1), (4, 2)):
        (real.work / "offset.py").write_text(f"OFFSET, N = 1, {power}")
        real.assay("run", *study, expect=0)
        rows = real.summary(metric="multiplications")
        assert [float(row["value"]) for row in rows] == [multiplications]


def test_a_loop_over_a_set_of_strings_is_one_case(real):
    (real.work / "score.py").write_text(
        "from fhe_assay.circuits import Input, SecureMod\n"
        "def inputs(word): return {'x': Input(SecureMod, high=1)}\n"
        "def main(x): return [x * ord(letter) for letter in set('abcdefghijkl')]\n"
    )
    experiment = {"workload": "circuit", "backends": ["model"], "variants": ["bridged"]}
    study = real.own_study(experiment | {"params": {"program": "score.py"}})
    real.env.pop("PYTHONHASHSEED", None)
    real.assay("run", *study, expect=0)
    records = real.records()
    real.assay("run", *study, expect=0)
    assert (len(records), real.records()) == (1, records)


@pytest.mark.parametrize("variant", ["bit-level", "bridged", "bridged-tuned", "gates"])
def test_every_variant_refuses_a_rare_wrap(start, program_file, variant):
    params = program_file("total(x) + y", x="Input(shape=25, high=10)", y="Input(high=6)")
    with pytest.raises(InputError, match=f"{variant}: with x all 10, y = 6, .* not 256"):
        start("model", variant, **params)


@pytest.mark.parametrize(
    ("body", "y", "message"),
    [
        ("y if hasattr(x, 'bits') else x", "Input()", "other operations on plain integers"),
        ("x ^ y", "int.from_bytes(__import__('os').urandom(7))", "seed its random numbers"),
    ],
)
def test_a_program_that_is_no_function_of_its_inputs(start, program_file, body, y, message):
    with pytest.raises(InputError, match=message):
        start("model", "bridged", width=60, **program_file(body, y=y))


def test_a_guarded_division(once, program_file):
    def main(a, b):
        return select(b == 0, 0, a // b)

    program = Program(main, {"a": Input(), "b": Input()}, WordType(4))
    values = {"a": np.array([9, 9, 0]), "b": np.array([0, 2, 0])}
    assert program.expected(values).tolist() == [[0, 4, 0]]
    assert once("model", "bridged-tuned", width=4, **program_file("select(y == 0, 0, x // y)"))


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize("width", [63, 64])
def test_the_widest_words(once, program_file, width, signed):
    word = WordType(width, signed)
    program = Program(lambda x: [x, x >> 1], {"x": Input()}, word)
    values = program.draw(np.random.default_rng(0), 64)
    results = program.trace(Style(True, False), 65537).evaluate(values).tolist()
    assert results == [values["x"].tolist(), [x >> 1 for x in values["x"].tolist()]]
    assert (min(results[0]), max(results[0])) == (word.low, word.high)
    params = program_file("[select(x > y, x, y), x < y]")
    assert once("model", "bridged", width=width, signed=signed, **params)["multiplications"] > width


@pytest.mark.parametrize("width", [40, 64])
def test_a_wide_product_gets_the_usual_message(start, program_file, width):
    with pytest.raises(InputError, match="does not fit its type and wraps"):
        start("model", "bit-level", width=width, **program_file("x * y"))


def test_too_many_gates_are_refused_before_they_are_made(start, program_file, monkeypatch):
    monkeypatch.delattr(builder.Builder, "_append")
    params = program_file("product(x) & y", x="Input(shape=2000)")
    with pytest.raises(InputError, match="more than 2,000,000 gates"):
        start("model", "bridged", width=32, **params)


def test_an_endless_program_is_refused_while_it_is_identified(program_file, monkeypatch):
    monkeypatch.setattr(outline, "MAX_GATES", 1000)
    (path,) = program_file("[x + 0 for _ in iter(int, 1)]")["files"].values()
    with pytest.raises(InputError, match=r"mine\.py, line 3: .*more than 1,000 gates"):
        identity(path)


@pytest.mark.parametrize("name", ["fib", "log", "sor"])
def test_the_quick_count_never_exceeds_the_gates_made(name):
    program = load_program(name, WordType(4, signed=True))
    least = program.outline(True, 65537).least_gates
    program.trace(Style(True, False), 65537, max_gates=2 * least)
    with pytest.raises(CircuitTooLargeError):
        program.trace(Style(True, False), 65537, max_gates=least)
