"""The README's first command, on a real library."""

import shlex

import pytest
from support import REPOSITORY, listings


@pytest.mark.native
def test_it_encrypts_on_one_library_and_finds_the_leak(real):
    _, commands = listings((REPOSITORY / "README.md").read_text(), "sh")[0]
    program, *words = shlex.split(commands.splitlines()[0], comments=True)
    assert program == "./assay"
    outcome = real.assay(*words, "--strict", expect=0)
    assert outcome.out.splitlines()[-1] == "Report: figures/quick/index.html"
    built = {path.stem for path in real.work.glob("results/quick/.attempt/build/*")}
    assert built == {"lattigo"}
    assert {row["status"] for row in real.summary()} == {"ok"}
    assert {row["security"] for row in real.summary(variant="zinc")} == {"broken"}

    told = real.assay("explain", "zinc/zinc-ind-cpa", expect=0)
    assert "the run 'quick'" in told.err
    assert told.out.startswith("zinc/zinc-ind-cpa: differs")
    assert "stands in for seal" in told.out
    unjudged = real.assay("explain", "zinc/rache-4-pivots", expect=0).out
    assert "not-run" in unjudged and "--name reference" in unjudged
