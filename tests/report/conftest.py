import json

import pytest
import yaml
from playwright.sync_api import sync_playwright
from toy.drawn_exhibit import AWKWARD
from toy_run import copy_of, make_run, tool

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FINDINGS = {
    "summary": AWKWARD,
    "found": [
        {"claim": "four_fold", "about": "its gain", "reproduced": "it is {ours} times as fast"},
        {"claim": "unswept", "about": "five values"},
    ],
    "variants": ["fast"],
    "advice": "Use slow.",
    "gain": "gain",
}


@pytest.fixture(scope="session")
def drawn(tmp_path_factory):
    """One run for all tests that only read it."""
    return make_run(tmp_path_factory.mktemp("drawn"))


@pytest.fixture
def undrawn(drawn, tmp_path):
    return copy_of(drawn, tmp_path)


@pytest.fixture(scope="session")
def leaky(drawn, tmp_path_factory):
    """The same run with findings, in which the variant `fast` turned out to leak."""
    box = copy_of(drawn, tmp_path_factory.mktemp("leaky"))
    content = {"study": "toy", "findings": FINDINGS}
    (box.site / "toy_study/configs/findings.yaml").write_text(yaml.safe_dump(content))
    for name, record in box.records().items():
        record["variants"]["fast"]["leak"] = "a check read it"
        (box.work / f"results/quick/records/{name}.json").write_text(json.dumps(record))
    box.outcome = box.assay("report", expect=0)
    return box


@pytest.fixture(scope="module")
def browser():
    chromium = tool("chromium", "ASSAY_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET, timeout=120_000)


@pytest.fixture
def blank(browser):
    """A page with no network, on which any error or request for it fails the test."""
    with browser.new_context(offline=True, viewport={"width": 1280, "height": 800}) as context:
        page, troubles = context.new_page(), []
        page.on("pageerror", troubles.append)
        page.on("requestfailed", troubles.append)
        page.on("request", lambda asked: asked.url.startswith("file:") or troubles.append(asked))
        yield page
        assert troubles == []
