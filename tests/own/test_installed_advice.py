import json
import shutil
import zipfile

from hatchling.builders.wheel import WheelBuilder
from support import REPOSITORY


def test_an_installed_wheel_advises_from_the_reference_run(desk, real, tmp_path):
    params = {"function": "tanh", "domain": (0, 1), "table_bits": 4}
    metrics = {"unit_seconds": 5}
    desk.record("lookup", "tfhe-rs", params, "haar", metrics, run="reference", machine="Far CPU")
    left_out = shutil.ignore_patterns(
        ".git", ".venv", ".*_cache", "__pycache__", "results", "figures"
    )
    shutil.copytree(REPOSITORY, desk.bundle, ignore=left_out, dirs_exist_ok=True)
    (wheel,) = WheelBuilder(str(desk.bundle)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "installed")

    question = ("lookup", "--function", "x", "--domain", 0, 1, "--max-error", 0.1, "--json")
    answer = json.loads(
        real.assay("advise", *question, env={"PYTHONPATH": str(site)}, expect=0).out
    )
    assert answer["unit_costs"] == {"runs": ["reference"], "this_machine": False, "cpu": "Far CPU"}
    assert "installed/fhe_assay/bundle/configs/advise/lookup.yaml" in answer["record_costs_with"][0]

    # An editable install cannot move folders, and must not try to.
    assert list(
        WheelBuilder(str(desk.bundle)).build(directory=str(tmp_path), versions=["editable"])
    )
