"""The report as a reader meets it: opened from disk in Chromium, with no network."""

import json
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect
from support import REPOSITORY
from toy.drawn_exhibit import AWKWARD
from toy_run import FIGURES


@pytest.fixture
def page(blank, drawn):
    blank.goto((drawn.work / FIGURES / "index.html").as_uri())
    return blank


def shown_claims(page):
    names = page.locator("#claim-table tbody tr:visible summary").all_inner_texts()
    return [name.removeprefix("toy/") for name in names]


def test_it_opens_with_claim_finding_and_safety_and_counts_after(blank, leaky):
    blank.goto((leaky.work / FIGURES / "index.html").as_uri())
    answer = blank.locator(".answer")
    assert answer.locator(".claimed").inner_text() == f"Claim: {AWKWARD}"
    assert answer.locator(".reply").all_inner_texts() == ["Holds where tested: 1 of 2", "No"]
    assert answer.locator(".found").inner_text() == (
        "On toy, it is 4 times as fast broken. This run did not test five values."
    )
    assert answer.locator(".safe").inner_text() == (
        "Do not use fast: it is known to leak its values without a key. Use slow."
    )
    box = answer.bounding_box()
    assert box["y"] + box["height"] < blank.locator(".counts").first.bounding_box()["y"]
    answer.locator(".found a").click()
    expect(blank.locator("[id='claim/toy/four_fold'] details")).to_have_attribute("open", "")


@pytest.mark.parametrize(
    ("size", "rows"), [((1280, 800), ".answer"), ((360, 640), ".glance tbody tr")]
)
def test_the_references_first_screen_answers_for_every_paper(blank, size, rows):
    blank.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    blank.goto((REPOSITORY / "figures/reference/index.html").as_uri())
    papers = blank.locator(rows).filter(has_not_text="No claims").all()
    assert len(papers) >= 4
    for paper in papers:
        expect(paper).to_be_in_viewport(ratio=1)
    assert papers[0].inner_text().lower().startswith("zinc")
    assert papers[0].locator(".reply").last.inner_text() == "No"


def test_a_broken_scheme_is_marked_wherever_its_speed_is(blank, leaky):
    blank.goto((leaky.work / FIGURES / "index.html").as_uri())
    places = [".found", ".card > .scroll", ".improvements", "[id='claim/toy/hundred-fold']"]
    places += [f"[id='exhibit/toy/{name}'] .numbers" for name in ("table1", "fig1")]
    assert [each for each in places if not blank.locator(f"{each} .mark.broken").count()] == []
    assert "Broken: fast." in blank.locator("[id='exhibit/toy/fig1'] .alert").inner_text()


def test_the_scorecard_counts_by_kind_and_gives_causes(page):
    card = page.locator(".card")
    assert card.locator(".counts > *").all_inner_texts() == [
        "Headline statements",
        "1 reproduced",
        "Cells of tables and figures",
        "1 differs",
        "1 not-run",
    ]
    headlines = card.locator("> .scroll tbody tr")
    assert headlines.locator("td.prose").all_inner_texts() == [AWKWARD]
    assert headlines.locator("[data-label=published]").inner_text() == "4\nrule: within 25%"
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


@pytest.mark.parametrize(
    ("key", "choice", "claims"),
    [
        ("study", "toy", ["four_fold", "hundred-fold", "unswept"]),
        ("verdict", "differs", ["hundred-fold"]),
        ("kind", "table", ["hundred-fold", "unswept"]),
    ],
)
def test_claims_filter(page, key, choice, claims):
    page.locator(f"select[name={key}]").select_option(choice)
    assert shown_claims(page) == claims
    assert page.locator("output").inner_text() == f"{len(claims)} of 3"
    assert page.url.endswith(f"?{key}={choice}#claims")


def test_the_address_keeps_the_view(page):
    page.get_by_role("searchbox").fill("FOLD toy")
    page.locator("select[name=kind]").select_option("table")
    assert shown_claims(page) == ["hundred-fold"]
    page.locator("select[name=kind]").select_option("")
    page.get_by_role("button", name="Published").first.dblclick()
    sent = page.context.new_page()
    sent.goto(page.url)
    expect(sent.locator("output")).to_have_text("2 of 3")
    assert shown_claims(sent) == ["hundred-fold", "four_fold"]
    expect(sent.get_by_role("searchbox")).to_be_in_viewport()
    sent.get_by_role("button", name="Clear").click()
    assert len(shown_claims(sent)) == 3


def test_an_address_with_strange_choices_shows_all(page):
    page.goto(f"{page.url}?study=<b>gone&sort=-none&other=1#claim/%E0")
    expect(page.locator("output")).to_have_text("3 of 3")


def test_a_count_leads_to_its_claims(page):
    page.locator(".counts a", has_text="differs").click()
    expect(page.locator("output")).to_have_text("1 of 3")
    assert shown_claims(page) == ["hundred-fold"]


def test_a_claims_link_finds_it_though_the_view_hid_it(page):
    row = page.locator("[id='claim/toy/unswept']")
    link = row.locator(".own").get_attribute("href")
    page.goto(f"{page.url}?verdict=differs{link}")
    expect(row.get_by_text("Rule: within 25%")).to_be_in_viewport()
    assert page.url.endswith(f"index.html{link}")


def test_an_exhibit_has_a_link_and_downloads_beside_its_figure(page):
    exhibit = page.locator("[id='exhibit/toy/fig1']")
    exhibit.locator("h3 a").click()
    assert page.url.endswith("#exhibit/toy/fig1")
    files = {}
    for name in ("PDF", "CSV", "LaTeX"):
        link = exhibit.locator(".figure + .downloads").get_by_role("link", name=name)
        files[name] = Path(unquote(urlsplit(link.evaluate("link => link.href")).path)).read_bytes()
    assert [content[:5] for content in files.values()] == [b"%PDF-", b"count", b"% Nee"]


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
