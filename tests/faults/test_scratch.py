"""A sweep takes every abandoned scratch folder, and none that is in use."""

import fcntl
import tempfile

import pytest

from fhe_assay.running import scratch


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("left", [[], ["secret.key"], [".in-use", "secret.key"]])
def test_a_folder_is_swept_wherever_its_process_died(temporary, left):
    abandoned = temporary / "assay-scratch-dead"
    abandoned.mkdir()
    for name in left:
        (abandoned / name).touch()
    alive = scratch.Scratch()
    scratch.sweep()
    assert [folder.name for folder in temporary.iterdir()] == [alive.path.name]
    alive.remove()


@pytest.mark.parametrize(("module", "step"), [(tempfile, "mkdtemp"), (fcntl, "flock")])
def test_a_sweep_during_the_making_of_a_folder_costs_nothing(temporary, monkeypatch, module, step):
    original = getattr(module, step)

    def beside_a_sweep(*args, **options):
        monkeypatch.setattr(module, step, original)
        scratch.sweep()
        result = original(*args, **options)
        scratch.sweep()
        return result

    monkeypatch.setattr(module, step, beside_a_sweep)
    made = scratch.Scratch()
    scratch.sweep()
    assert [folder.name for folder in temporary.iterdir()] == [made.path.name]
    made.remove()


def test_a_link_is_not_followed(temporary):
    target = temporary / "mine"
    target.mkdir()
    (temporary / "assay-scratch-link").symlink_to(target)
    scratch.sweep()
    assert list(target.iterdir()) == []
