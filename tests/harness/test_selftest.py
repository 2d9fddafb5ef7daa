"""`assay test` must not lose a failure among steps that run side by side."""

from support import REPOSITORY

from fhe_assay.selftest import runner, steps
from fhe_assay.selftest.steps import Step


def test_every_step_runs_and_each_failure_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(runner, "shipped", tmp_path.joinpath)
    listed = [
        Step("bad", ["sh", "-c", "echo the cause; exit 1"]),
        Step("good", ["touch", "ran"]),
        Step("unfit", ["false"], obstacle="no such CPU"),
        Step("absent", ["no-such-program"]),
    ]
    assert runner.run_logged(listed, at_once=2) == ["bad", "absent"]
    assert (tmp_path / "ran").exists()
    assert "bad\nthe cause\n" in capsys.readouterr().out


def test_every_short_test_exists():
    """pytest passes over a missing one in silence."""
    assert [path for path in steps.short_tests() if not (REPOSITORY / path).exists()] == []
