from contextlib import suppress

import psutil
import pytest
from fault_support import Server, processes_of
from support import Sandbox


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def sandbox(tmp_path):
    """Also with its own scratch folder; a failed test leaves no process behind."""
    made = Sandbox(tmp_path)
    made.scratch = tmp_path / "scratch"
    made.scratch.mkdir()
    made.env["TMPDIR"] = str(made.scratch)
    yield made
    for process in processes_of(made):
        with suppress(psutil.Error):
            process.kill()


@pytest.fixture
def private_cache(tmp_path, monkeypatch):
    """For tests in this process."""
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))
    for name in ("ASSAY_MIRROR", "ASSAY_PREBUILT", "ASSAY_TOOLCHAIN"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "cache"
