"""What `--profile` takes."""

import shutil

import pytest
from support import REPOSITORY

from fhe_assay.cli.profiles import find_profile
from fhe_assay.system.errors import InputError


def test_a_profile_is_ours_or_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", "/usr/bin/python3")
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(InputError, match="sbatch is not on PATH"):
        find_profile("slurm")
    with pytest.raises(InputError, match="did you mean 'slurm'"):
        find_profile("slrum")
    monkeypatch.setattr(shutil, "which", lambda name: name)
    copy = shutil.copytree(REPOSITORY / "workflows/profiles/slurm", tmp_path / "mine")
    assert find_profile(str(copy)) == copy
