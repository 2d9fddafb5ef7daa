"""The report on a phone, by keyboard alone, and under axe, Deque's accessibility checker."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect
from support import REPOSITORY
from toy_run import FIGURES, tool

PAGES = pytest.mark.parametrize("name", ["index", "cases", "libraries"])
PHONE, DESK = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
CONTROLS = "a[href], button, input, select, summary, .scroll"
# Whether what has the focus shows it, and can be seen at the start of its first line.
FOCUS = """() => {
  const element = document.activeElement, box = element.getClientRects()[0];
  element.dataset.reached = "";
  const x = Math.max(box.left, 0) + Math.min(box.width / 2, 20);
  const ys = [box.top + Math.min(box.height / 2, 10), innerHeight / 2];
  const seen = ys.some((y) => element.contains(document.elementFromPoint(x, y)));
  const outlined = getComputedStyle(element).outlineStyle !== "none";
  return element === document.body ? null : (seen && outlined) || element.outerHTML;
}"""


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    """npm checks it against the lock, and needs the network only until its cache has it."""
    folder = tmp_path_factory.mktemp("axe")
    for name in ("package.json", "package-lock.json"):
        shutil.copy(REPOSITORY / "requirements" / name, folder)
    quietly = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([tool("npm"), "ci", "--include=dev", *quietly], cwd=folder, check=True)
    return folder / "node_modules/axe-core/axe.min.js"


@pytest.fixture
def opened(blank, leaky):
    def open_page(name, size):
        blank.set_viewport_size(size)
        blank.goto((leaky.work / FIGURES / f"{name}.html").as_uri())
        blank.evaluate(UNFOLD)
        return blank

    return open_page


def violations(page, axe):
    page.add_script_tag(path=axe)
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return {each["id"]: [node["html"] for node in each["nodes"][:3]] for each in found}


@PAGES
@pytest.mark.parametrize("size", [PHONE, DESK], ids=["phone", "desk"])
def test_axe_finds_nothing(opened, axe, name, size):
    assert violations(opened(name, size), axe) == {}


def test_axe_would_find_a_fault(opened, axe):
    page = opened("libraries", PHONE)
    page.evaluate("document.querySelector('.scroll').removeAttribute('tabindex')")
    assert "scrollable-region-focusable" in violations(page, axe)


@PAGES
def test_on_a_phone_only_tables_of_numbers_reach_past_the_edge(opened, name):
    page = opened(name, PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    beyond = """[...document.body.querySelectorAll("*")]
      .filter((each) => each.getBoundingClientRect().right > innerWidth)
      .filter((each) => !each.closest(".numbers, .matrix, .skip")).map((each) => each.outerHTML)"""
    assert page.evaluate(beyond) == []


@pytest.mark.parametrize("table", ["[id='exhibit/toy/fig1'] .numbers", ".matrix"])
def test_a_wide_table_scrolls_by_keyboard_and_keeps_its_header_and_first_column(opened, table):
    page = opened("index", PHONE | {"height": 120})
    frame = page.locator(table).locator("..")
    frame.press("ArrowRight")
    page.wait_for_function("frame => frame.scrollLeft > 0", arg=frame.element_handle())
    frame.evaluate("frame => frame.scrollTo(frame.scrollWidth, frame.scrollHeight)")
    assert frame.evaluate("frame => frame.scrollTop") > 0
    edge, last_row = frame.bounding_box(), frame.locator("tbody tr").last.locator("> *")
    first = last_row.first.bounding_box()
    assert first["x"] == pytest.approx(edge["x"], abs=1)
    assert first["width"] < edge["width"] / 2
    assert frame.locator("thead th").last.bounding_box()["y"] == pytest.approx(edge["y"], abs=1)


@pytest.mark.parametrize("size", [PHONE, DESK], ids=["phone", "desk"])
def test_tab_reaches_every_control_and_shows_where_it_is(opened, size):
    page = opened("index", size)
    stops = []
    for _ in range(page.locator(CONTROLS).count() + 1):
        page.keyboard.press("Tab")
        stops.append(page.evaluate(FOCUS))
    assert None in stops
    assert set(stops) == {True, None}
    assert page.locator(f":is({CONTROLS}):not([data-reached]):visible").count() == 0


def test_the_keyboard_filters_sorts_and_skips(opened):
    page = opened("index", DESK)
    page.get_by_role("searchbox").press_sequentially("fold")
    for key in ("Tab", "Tab", "d"):
        page.keyboard.press(key)
    expect(page.locator("output")).to_have_text("1 of 3")
    page.get_by_role("button", name="Verdict").press("Enter")
    assert page.url.endswith("?words=fold&verdict=differs&sort=verdict#claims")
    page.locator("[id='exhibit/toy/fig1'] .skip").press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("[id='exhibit/toy/fig1'] summary")).to_be_focused()
