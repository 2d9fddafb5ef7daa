"""Help and usage errors, which are the first to break between versions of Typer and Click."""

import pytest


@pytest.mark.parametrize("command", ["run", "advise lookup", "backend check"])
def test_help_is_shown(sandbox, command):
    assert f"assay {command} [OPTIONS]" in sandbox.assay(*command.split(), "--help", expect=0).out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("compare", "Missing argument"),
        ("advise lookup", "Missing option"),
        ("run --rounds x", "--rounds"),
    ],
)
def test_a_slip_is_named(sandbox, words, cause):
    sandbox.assay(*words.split()).refused(cause)
