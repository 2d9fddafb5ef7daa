"""What the repository and the wheel hold."""

import subprocess
import sys
import zipfile

import pytest
from support import REPOSITORY

from fhe_assay.schema.base import SCALES
from fhe_assay.schema.export import schema_files
from fhe_assay.workload import catalog


def test_the_wheel_holds_all_that_a_run_needs(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=REPOSITORY, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    held = set(zipfile.ZipFile(wheel).namelist())
    needed = {"fhe_assay/bundle/Snakefile"}
    for folder in ("src", "workflows", "profiles", "impls", "configs", "datasets", "templates"):
        for path in (REPOSITORY / folder).rglob("*"):
            name = str(path.relative_to(REPOSITORY))
            if path.is_file() and "__pycache__" not in name and "/." not in name:
                needed.add(name[4:] if folder == "src" else f"fhe_assay/bundle/{name}")
    assert needed - held == set()


def test_the_json_schemas_are_current():
    stored = {path.name: path.read_text() for path in (REPOSITORY / "configs/schemas").iterdir()}
    assert stored == schema_files(), "run python -m fhe_assay.schema.export"


@pytest.mark.parametrize("scale", SCALES)
def test_every_study_can_be_planned(real, scale):
    outcome = real.assay("run", "--dry-run", "--scale", scale, expect=0)
    assert all(f"  {study}: " in outcome.out for study in catalog.studies())


@pytest.mark.parametrize("study", catalog.studies().values(), ids=catalog.studies())
def test_claims_are_unique_and_their_exhibits_can_measure_them(study):
    ids = [claim.id for group in study.claim_groups for claim in group.items]
    assert len(ids) == len(set(ids)) and (ids or not study.paper)
    judged = ((g, g.whole(c)) for g in study.claim_groups for c in g.items if not c.not_run)
    in_python = (group for group, claim in judged if not claim.metric)
    assert all(callable(study.exhibits[g.exhibit].load().measure) for g in in_python)


def test_list_names_all_that_can_be_asked_for(sandbox):
    words = sandbox.assay("list", expect=0).out.split()
    assert {"zinc/table1", "toy/table1", "encrypt", "seal", "model", "penguins"} <= set(words)
