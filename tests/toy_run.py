"""A small real run of the toy study with a figure, claims of each verdict, and a gap."""

import os
import shutil

import pytest
import yaml
from support import TOY, Sandbox
from toy.drawn_exhibit import AWKWARD

FIGURES = "figures/quick"


def _claim(name, published, count, **more):
    statement = f"{name} at {count}"
    return {
        "id": name,
        "statement": statement,
        "published": published,
        "where": {"count": count},
    } | more


# The toy backend's `slow` takes four times as long as its `fast`.
STUDY = {
    "study": "toy",
    "title": "A toy",
    "paper": AWKWARD,
    "experiments": [
        {
            "workload": "square",
            "exhibits": ["table1", "fig1"],
            "backends": ["toy"],
            "variants": ["slow", "fast"],
            "rounds": 6,
            "sweep": {"count": [4, 30]},
        }
    ],
    "claims": [
        {
            "exhibit": "fig1",
            "rule": {"within": 0.25, "reason": "a toy"},
            "items": [
                _claim("four_fold", 4, 4, headline=True, statement=AWKWARD),
                _claim("hundred-fold", 100, 30, cause="The paper used a bigger toy."),
                _claim("unswept", 9, 5),
            ],
        }
    ],
    "improvements": [
        {"id": "gain", "statement": "Our gain", "exhibit": "fig1", "column": "speed-up"},
    ],
    "gaps": {"seal": "SEAL has better things to do."},
}


def make_run(root):
    sandbox = Sandbox(root)
    shutil.copyfile(TOY / "drawn_exhibit.py", sandbox.site / "toy_study/exhibits/fig1.py")
    (sandbox.site / "toy_study/configs/paper.yaml").write_text(yaml.safe_dump(STUDY))
    sandbox.assay("run", "toy", *sandbox.backend(), expect=0)
    return sandbox


def copy_of(original, root):
    """The study and the records alone, in another place: no backend, cache or drawn file."""
    sandbox = Sandbox(root)
    shutil.copytree(original.site, sandbox.site, dirs_exist_ok=True)
    results = sandbox.work / "results/quick"
    shutil.copytree(original.work / "results/quick/records", results / "records")
    shutil.copy(original.work / "results/quick/manifest.json", results)
    return sandbox


def tool(name, variable=""):
    """A program of the system, without which a test is skipped, though never in CI."""
    found = shutil.which(os.environ.get(variable) or name)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")
    return found
