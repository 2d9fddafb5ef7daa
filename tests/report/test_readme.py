from toy_run import FIGURES

from fhe_assay.exhibits.report import readme
from fhe_assay.records.paths import RunPaths


def test_the_report_puts_its_scorecard_in_the_readme(undrawn):
    page = undrawn.work / "README.md"
    page.write_text("Above\n<!-- scorecard of quick -->\nold\n<!-- end of scorecard -->\nBelow\n")
    undrawn.assay("report", expect=0)
    card = (undrawn.work / FIGURES / "scorecard.md").read_text()
    assert "| toy | Headline statements | 1 | 0 | 0 | 0 |" in card
    assert "| toy | Cells of tables and figures | 0 | 1 | 0 | 1 |" in card
    assert "| toy | Our gain: " in card
    assert page.read_text() == (
        f"Above\n<!-- scorecard of quick -->\n{card}<!-- end of scorecard -->\nBelow\n"
    )


def test_the_scorecard_explains_the_marks_that_it_uses(leaky):
    card = (leaky.work / FIGURES / "scorecard.md").read_text()
    assert "*broken*: The answers are right, but the ciphertexts leak" in card
    assert "*modelled*" not in card


def test_the_rest_of_a_readme_keeps_its_bytes(tmp_path):
    other = b"caf\xe9\r\n<!-- scorecard of other -->\r\nkept\r\n<!-- end of scorecard -->\r\n"
    ours = b"<!-- scorecard of quick -->\r\n%s<!-- end of scorecard -->\r\n"
    (tmp_path / "README.md").write_bytes(other + ours % b"" + other)
    readme.refresh(RunPaths("quick", tmp_path), "a \\1\n")
    assert (tmp_path / "README.md").read_bytes() == other + ours % b"a \\1\r\n" + other


def test_no_readme_is_made(tmp_path):
    readme.refresh(RunPaths("quick", tmp_path), "card\n")
    assert list(tmp_path.iterdir()) == []
