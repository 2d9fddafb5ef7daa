"""Which runs wait for a timed case."""

import subprocess
import sys

import pytest

from fhe_assay.provision.locks import machine_lock

WITHOUT_WAITING = """
import fcntl
from fhe_assay.provision.locks import machine_lock
wait = fcntl.flock
fcntl.flock = lambda lock, how: wait(lock, how | fcntl.LOCK_NB)
try:
    with machine_lock(alone=False):
        print("goes ahead")
except BlockingIOError:
    print("waits")
"""


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        (("a", ""), ("a", ""), "waits"),
        (("a", ""), ("b", ""), "goes ahead"),
        (("a", "locks"), ("b", "locks"), "waits"),
        (("a", ""), ("a", "locks"), "goes ahead"),
    ],
)
def test_runs_wait_only_if_they_share_the_lock(tmp_path, monkeypatch, first, second, outcome):
    def choose(cache, locks):
        monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / cache))
        monkeypatch.setenv("ASSAY_TIMING_LOCK_DIR", locks and str(tmp_path / locks))

    choose(*first)
    with machine_lock(alone=True):
        choose(*second)
        said = subprocess.check_output([sys.executable, "-c", WITHOUT_WAITING], text=True)
    assert said.strip() == outcome
