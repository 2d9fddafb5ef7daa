"""Studies turn on what a backend declares, so that its name changes nothing."""

import ast
import re
import shutil

import pytest
from support import REPOSITORY

from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_run
from fhe_assay.provision.backend import Backend
from fhe_assay.schema.yaml_file import dump_yaml, parse_yaml
from fhe_assay.system.errors import InputError
from fhe_assay.system.package import PACKAGE
from fhe_assay.workload import catalog

BUILT_IN = {path.parent.name for path in REPOSITORY.glob("impls/*/backend.yaml")}
LOOKUP = {"function": "tanh", "domain": [-4, 4], "precision_bits": 8, "table_bits": 6}
CIRCUIT = {"program": "mux", "width": 4, "ring_degree": 8192}


def backends_named_in(code):
    """As a word of a string, or as a whole string or name in any case of letters."""
    fields = (value for node in ast.walk(ast.parse(code)) for _, value in ast.iter_fields(node))
    texts = [value for value in fields if isinstance(value, str)]
    words = {word for text in texts for word in re.findall(r"[\w-]+", text)}
    words |= {text.strip("_").lower().replace("_", "-") for text in texts}
    return words & BUILT_IN


@pytest.mark.parametrize(
    "code", ['x == "seal"', 'f"{x}+lattigo"', "TFHE_RS = 1", "x.fpga", "def _cortex_m4(): ..."]
)
def test_the_search_for_names_finds_them(code):
    assert backends_named_in(code)


def test_no_module_names_a_backend():
    found = {str(path): backends_named_in(path.read_bytes()) for path in PACKAGE.rglob("*.py")}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.fixture
def copy(tmp_path):
    """Makes a built-in backend's copy, named `twin`, with changes to one workload's entry."""

    def make(name, workload=None, **changes):
        original, folder = catalog.backends()[name], tmp_path / "twin"
        shutil.copytree(original.folder, folder, dirs_exist_ok=True)
        content = parse_yaml((original.folder / "backend.yaml").read_text(), name)
        content |= {"name": "twin", "include": []}
        if workload:
            entry = content["workloads"][workload] | changes
            content["workloads"][workload] = {k: v for k, v in entry.items() if v is not None}
        (folder / "backend.yaml").write_text(dump_yaml(content))
        return folder

    return make


def jobs(folder, workload, params, backends=("twin",)):
    study = folder.with_name("study.yaml")
    experiment = {"workload": workload, "backends": list(backends), "params": params}
    study.write_text(dump_yaml({"study": "twins", "experiments": [experiment]}))
    options = Options(
        config=study, backend_path=[folder], workdir=folder.parent, memory=8, dry_run=True
    )
    return list(plan_run(options).jobs.values())


@pytest.mark.parametrize(
    ("name", "workload", "params"),
    [
        ("seal", "lookup", LOOKUP | {"values": 4096}),
        ("openfhe-python", "lookup", LOOKUP | {"ring_degree": 4096}),
        ("openfhe-python", "lookup", LOOKUP),
        ("tfhe-rs", "lookup", LOOKUP),
        ("tfhe-rs", "distance", {}),
        ("seal", "encrypt", {}),
        ("seal", "circuit", CIRCUIT),
        ("lattigo", "offload", {"ring_degree": 2048}),
        ("cortex-m4", "client", {}),
        ("fpga", "synthesis", {}),
    ],
)
def test_a_renamed_copy_is_planned_alike(copy, name, workload, params):
    original, twin = jobs(copy(name), workload, params, [name, "twin"])
    assert (original.case.backend, twin.case.backend) == (name, "twin")
    its_own = {"case": {"backends", "sources", "traits"}, "backend_folders": True}
    assert twin.model_dump(exclude=its_own) == original.model_dump(exclude=its_own)
    assert twin.case.traits.get("twin") == original.case.traits.get(name)


def test_a_backend_that_declares_nothing_gets_the_typical_costs(copy):
    (radix,) = jobs(copy("tfhe-rs"), "lookup", LOOKUP)
    silent = copy("tfhe-rs", "lookup", scheme=None, advised=None, unit_costs=None)
    (job,) = jobs(silent, "lookup", LOOKUP)
    assert job.variants == radix.variants
    assert "traits" not in job.case.model_dump()


def test_a_unit_cost_moves_the_forecast_and_neither_the_case_nor_the_build(copy):
    folder = copy("tfhe-rs")
    (before,), built = jobs(folder, "lookup", LOOKUP), Backend.load(folder).build_folder
    copy("tfhe-rs", "lookup", unit_costs={"bootstrap_seconds": 0.032})
    (after,) = jobs(folder, "lookup", LOOKUP)
    assert after.variants["haar"].round_seconds == 2 * before.variants["haar"].round_seconds
    assert after.case.identity() == before.case.identity()
    assert Backend.load(folder).build_folder == built


def test_what_a_record_rests_on_makes_another_case(copy):
    (quick,) = jobs(copy("tfhe-rs"), "circuit", CIRCUIT)
    slow_gates = {"radix_gate_seconds": 100}
    (slow,) = jobs(copy("tfhe-rs", "circuit", unit_costs=slow_gates), "circuit", CIRCUIT)
    assert (list(quick.skips), list(slow.skips)) == ([], ["radix"])
    assert slow.case.traits["twin"].unit_costs == slow_gates
    assert slow.case.identity() != quick.case.identity()

    (bfv,) = jobs(copy("seal"), "lookup", LOOKUP)
    (ckks,) = jobs(copy("seal", "lookup", scheme="ckks"), "lookup", LOOKUP)
    assert bfv.case.identity() != ckks.case.identity()


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"unit_costs": {"bootstrap_second": 1}}, "unit_costs: unknown key 'bootstrap_second'"),
        ({"unit_costs": {"bootstrap_seconds": 0}}, "unit_costs.bootstrap_seconds: "),
        ({"unit_costs": {"key_gb": "much"}}, "unit_costs.key_gb: "),
        ({"unit_costs": {"slots": 0.5}}, "unit_costs.slots: "),
        ({"scheme": "rsa"}, "scheme: "),
    ],
)
def test_a_bad_declaration_is_refused_by_file_and_key(copy, changes, problem):
    with pytest.raises(InputError, match=f"twin/backend.yaml: .*workloads.lookup.{problem}"):
        jobs(copy("tfhe-rs", "lookup", **changes), "lookup", LOOKUP)
