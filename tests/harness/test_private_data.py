"""A user's values stay out of every file and stream of a run, unless they are called public."""

import os
import re
import signal
import time
from pathlib import Path

import numpy as np
import pytest
from cases import results, write_backend
from support import TOY

from fhe_assay.api import InputError

STATUSES = {
    "vanilla": "ok",
    "rache": "ok",
    "chatters": "ok",
    "zeros": "wrong",
    "one-more": "wrong",
    "declines": "skipped",
    **dict.fromkeys(("raises", "dies", "garbles", "miscounts", "not-an-array"), "failed"),
}
# It knows nothing of privacy, and quotes the file wherever a workload can.
CARELESS = """
import subprocess, warnings
from fhe_assay.api import *

def words(task):
    return task.data_file().read_text().split()

class CarelessTrial(Trial):
    def run(self, variant, round_number):
        name, number = words(self.task)
        print(name, number)
        warnings.warn(name)
        subprocess.run(["cat", self.task.data_file()])
        self.bench.details[variant]["first"] = name
        self.bench.breaks[variant] = f"read {number}"
        if variant == "wrong":
            raise Wrong(f"{name} is not {number}", {"max_error": float(number)})
        if variant == "bug":
            {}[name]
        return {"largest": float(number), "input_count": Metric(1, note=name)}

class Careless(Workload):
    summary, Params, takes_data = "Quotes its data.", Model, True
    model_variants = ("fine", "wrong", "bug", "skips")
    variants = dict.fromkeys(model_variants, Variant(""))

    def skip_reason(self, task, variant):
        return f"no room for {words(task)}" if variant == "skips" else None

    def forecast(self, task, variant):
        return Forecast(0.1, 0.1)

    def start(self, task, bench):
        return CarelessTrial(task, bench)

WORKLOAD = Careless()
"""


def markers(seed, count):
    """Of nine digits before the point, which no time, size or hash is likely to hold."""
    rng = np.random.default_rng(seed)
    return (rng.integers(10**8, 10**9, count) + rng.integers(10**4, 10**5, count) / 10**5).tolist()


def traces(values):
    """The leading digits of each value and of their sum, wherever a point may stand."""
    numbers = [*values, sum(values)]
    forms = [r"[.,]?".join(str(int(abs(number)))[:6]) for number in numbers]
    forms += [re.escape(abs(value).hex()[2:10]) for value in values]
    return re.compile("|".join(rf"(?<![\d.]){form}" for form in forms))


def telltale(tmp_path, variants):
    source = (TOY / "lying_backend.py").read_text()
    return write_backend(tmp_path / "telltale", source, {"encrypt": variants})


def write(path, values):
    path.write_text("\n".join(map(str, values)))
    return {"file": path.name}


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))


def test_no_file_or_stream_of_a_run_holds_a_value(sandbox):
    values, name = markers(0, 3), "quenby.hollowmere.example"
    (sandbox.site / "toy_study/workloads/careless.py").write_text(CARELESS)
    (scratch := sandbox.root / "tmp").mkdir()
    (data := sandbox.root / "data").mkdir()
    for file, content in {"a": values[:1], "b": [5, -values[1]], "c": [name, values[2]]}.items():
        write(data / file, content)
    encrypt = {"workload": "encrypt", "backends": ["telltale"], "rounds": 1}
    study = sandbox.own_study(
        encrypt | {"data": {"file": "../data/a"}},
        encrypt | {"data": {"file": "../data/b"}, "variants": ["vanilla", "rache"]},
        {"workload": "careless", "backends": ["model"], "data": {"file": "../data/c"}},
    )
    backend = telltale(sandbox.root, STATUSES)
    outcome = sandbox.assay(
        "run", *study, "--backend-path", backend, env={"TMPDIR": str(scratch)}, expect=1
    )

    left = [p for top in (sandbox.work, sandbox.cache, scratch) for p in top.rglob("*")]
    texts = {p: p.read_text(errors="replace") for p in left if p.is_file()} | {"": repr(outcome)}
    assert {"summary.csv", "index.html"} <= {path.name for path in left}
    for path, text in texts.items():
        assert not traces(values).search(text) and "hollowmere" not in text, path

    by_data = {r["case"]["data"]["file"][-1]: r["variants"] for r in sandbox.records().values()}
    assert {variant: r["status"] for variant, r in by_data["a"].items()} == STATUSES
    assert by_data["a"]["vanilla"]["metrics"]["input_count"]["samples"][0][0] == 1
    assert by_data["a"]["rache"]["metrics"]["max_error"]["samples"] == [[0]]
    assert "value 1 of the 1" in by_data["a"]["one-more"]["reason"]
    assert "ValueError: cannot take […]" in by_data["a"]["raises"]["reason"]
    assert "`public: true`" in by_data["a"]["raises"]["reason"]
    assert "value 2 is below zero" in by_data["b"]["rache"]["reason"]
    assert [r["status"] for r in by_data["c"].values()] == ["ok", "wrong", "failed", "skipped"]
    assert any('careless.py", line' in text for text in texts.values())


@pytest.mark.parametrize("seed", range(1, 5))
def test_values_are_shown_only_if_public(tmp_path, capfd, seed):
    values = markers(seed, seed)
    data = write(tmp_path / "values.txt", values)
    variants = np.random.default_rng(seed).choice(list(STATUSES)[1:], 2, replace=False).tolist()
    backend = telltale(tmp_path, ["vanilla", *variants])
    for public in (False, True):
        found = results(backend, workload="encrypt", data=data | {"public": public}, rounds=1)
        assert all(result.status == STATUSES[variant] for variant, result in found.items())
        assert bool(traces(values).search(f"{found} {capfd.readouterr()}")) == public
        assert found["vanilla"].details == {"kernel": "AVX-512"}
        assert ("input_sum" in found["vanilla"].metrics) == public


@pytest.mark.parametrize(
    ("whole", "params", "named"),
    [
        (False, {"scheme": "bfv"}, "value 1 has a fraction"),
        (True, {"scheme": "bfv"}, "set plain_modulus to"),
        (False, {"pivots": 8}, "leave out pivots"),
        (False, {"ring_degree": 4096}, "set ring_degree to 8192"),
    ],
)
def test_a_refusal_helps_without_a_value(tmp_path, whole, params, named):
    values = [float(int(value)) if whole else value for value in markers(9, 2)]
    data = write(tmp_path / "values.txt", values)
    with pytest.raises(InputError, match=named) as refusal:
        results(telltale(tmp_path, ["rache"]), workload="encrypt", params=params, data=data)
    assert not traces(values).search(str(refusal.value)) and "…" not in str(refusal.value)


def test_the_inputs_of_a_killed_run_are_not_left_in_its_scratch_folder(sandbox):
    backend = telltale(sandbox.root, ["hangs"])
    data = write(sandbox.work / "values.txt", markers(0, 2))
    study = sandbox.own_study({"workload": "encrypt", "backends": ["telltale"], "data": data})
    sign, env = sandbox.root / "hanging", {"TMPDIR": str(sandbox.root)}
    words = ("run", *study, "--backend-path", backend)
    with sandbox.start(*words, env=env, start_new_session=True) as run:
        while run.poll() is None and not (sign.exists() and sign.read_text()):
            time.sleep(0.05)
        folder = Path(sign.read_text())
        assert list(folder.glob("in-*.npy"))
        os.killpg(run.pid, signal.SIGKILL)
    deadline = time.monotonic() + 30
    while folder.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not folder.exists()
