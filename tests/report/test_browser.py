"""The report as a reader meets it: opened from disk in Chromium, with no network."""

import json
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright
from toy.drawn_exhibit import AWKWARD
from toy_run import FIGURES, tool

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    chromium = tool("chromium", "ASSAY_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET, timeout=120_000)


@pytest.fixture
def page(browser, drawn):
    with browser.new_context(offline=True) as context:
        page, troubles = context.new_page(), []
        page.on("pageerror", troubles.append)
        page.on("requestfailed", troubles.append)
        page.on("request", lambda asked: asked.url.startswith("file:") or troubles.append(asked))
        page.goto((drawn.work / FIGURES / "index.html").as_uri())
        yield page
        assert troubles == []


def shown_claims(page):
    return page.locator("#claim-table tbody tr:visible td:nth-child(2) small").all_inner_texts()


def test_it_opens_with_the_scorecard(page):
    assert page.locator("h2").first.inner_text() == "Scorecards"
    card = page.locator(".card")
    assert card.locator(".counts > span").all_inner_texts() == [
        "Headline statements",
        "1 reproduced",
        "Cells of tables and figures",
        "1 differs",
        "1 not-run",
    ]
    headlines = card.locator("> .scroll tbody tr")
    assert headlines.locator("td.prose").all_inner_texts() == [AWKWARD]
    assert headlines.locator("[data-label=published]").inner_text() == "4"
    assert "The paper used a bigger toy." in card.locator(".differing summary").inner_text()
    assert "not part of this run" in card.locator(".absent summary").inner_text()
    assert float(card.locator(".improvements b a").first.inner_text()) == pytest.approx(4)


def test_claims_sort_as_numbers_with_the_missing_last(page):
    published, ratio = (page.get_by_role("button", name=n).first for n in ("Published", "÷"))
    published.click()
    assert shown_claims(page) == ["four_fold", "unswept", "hundred-fold"]
    published.click()
    assert shown_claims(page) == ["hundred-fold", "unswept", "four_fold"]
    ratio.click()
    assert shown_claims(page) == ["hundred-fold", "four_fold", "unswept"]
    ratio.click()
    assert shown_claims(page) == ["four_fold", "hundred-fold", "unswept"]


def test_claims_filter_by_words_and_verdict(page):
    page.get_by_role("searchbox").fill("FOLD toy")
    assert shown_claims(page) == ["four_fold", "hundred-fold"]
    page.locator("select[name=verdict]").select_option("differs")
    assert shown_claims(page) == ["hundred-fold"]
    assert page.locator("output").inner_text() == "1 of 3"


def test_a_number_leads_to_its_record(page):
    row = page.locator("[id='exhibit/toy/table1'] tbody tr").last
    assert row.locator("td").nth(1).inner_text() == "30"
    row.locator("td.n a").click()
    page.locator("#narrowed").wait_for()
    page.locator(".case:visible .record").click()
    page.wait_for_url("**/*.json")
    assert json.loads(page.locator("pre").inner_text())["case"]["params"]["count"] == 30


def test_every_link_and_picture_resolves(page):
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]
    links = page.evaluate("[...document.links].map(link => link.href)")
    assert len(links) > 30
    for parts in map(urlsplit, set(links)):
        target = Path(unquote(parts.path))
        assert target.is_file()
        assert not parts.fragment or f'id="{unquote(parts.fragment)}"' in target.read_text()


def test_labels_stay_text_and_marks_are_shown(page):
    exhibit = page.locator("[id='exhibit/toy/fig1']")
    assert exhibit.locator(".numbers td.prose").first.inner_text() == AWKWARD
    assert exhibit.locator(".numbers .mark").all_inner_texts() == ["modelled"] * 2
    assert page.title() == "fhe-assay: quick"


@pytest.mark.parametrize("name", ["index", "cases", "libraries"])
def test_it_fits_a_phone(page, name):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(page.url.replace("index.html", f"{name}.html"))
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_matrix_has_outside_backends_and_the_reason_for_a_gap(page):
    column = page.locator(".matrix thead th").all_inner_texts().index("toy")

    def cell(backend):
        row = page.locator(f".matrix tr:has(th[scope=row]:text-is('{backend}'))")
        return row.locator("> *").nth(column).inner_text()

    assert cell("seal") == "SEAL has better things to do."
    assert cell("toy").startswith("square: slow, fast\nThis run: 4 ok.")


def test_the_machine_is_described(page, drawn):
    attempt = next(iter(drawn.records().values()))["attempts"][0]
    words = page.locator("#machine").inner_text()
    assert attempt["machine"]["cpu"] in words
    assert "median of 6 rounds" in words
