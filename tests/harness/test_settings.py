"""Jobs run in the work folder, so a setting's folder must not stay relative."""

import os

import pytest

from fhe_assay.planning.options import anchor_settings


@pytest.mark.parametrize("name", ["CACHE", "MIRROR", "PREBUILT", "SEAL_DIR"])
def test_a_relative_folder_is_taken_from_where_the_command_started(name, tmp_path, monkeypatch):
    (tmp_path / "near").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(f"ASSAY_{name}", "near")
    anchor_settings()
    assert os.environ[f"ASSAY_{name}"] == str(tmp_path / "near")
