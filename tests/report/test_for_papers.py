import csv
import io
import re
import shutil
import subprocess

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import REPOSITORY
from toy.drawn_exhibit import AWKWARD
from toy_run import FIGURES, tool

from fhe_assay import __version__
from fhe_assay.analysis.estimate import Estimate, published
from fhe_assay.exhibits.grid import lay_out, worded_estimate
from fhe_assay.exhibits.latex_table import as_latex
from fhe_assay.exhibits.latex_text import escaped
from fhe_assay.exhibits.table import Table
from fhe_assay.exhibits.text_formats import as_csv, as_markdown


def compile_latex(folder, name):
    command = [tool("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape"]
    return subprocess.run(
        [*command, name], cwd=folder, capture_output=True, text=True, errors="replace"
    )


@pytest.fixture
def folder(drawn, tmp_path):
    return shutil.copytree(drawn.work / FIGURES, tmp_path / "paper")


def test_all_the_latex_compiles_within_the_page(folder):
    every_character = "".join(
        map(chr, [*range(0x250), *range(0x391, 0x3CA), *range(0x2010, 0x2270)])
    )
    rows = [
        {"text": f"[{every_character[n : n + 12]}中😀", "n": Estimate(-1.0)}
        for n in range(0, 1300, 12)
    ]
    (folder / "toy/table1.tex").write_text(as_latex(lay_out(Table("Long", "", rows)), "toy/é_1"))
    done = compile_latex(folder, "exhibits.tex")
    assert done.returncode == 0, done.stdout
    log = (folder / "exhibits.log").read_text(errors="replace")
    assert not re.findall("Float too large.*|Overfull.*|Missing character.*", log)
    assert "toy/fig1.pdf" in log


def test_a_macro_gives_its_number_and_an_unknown_key_stops_latex(folder):
    (folder / "mine.tex").write_text(
        r"\documentclass{article}\input{macros}\begin{document}"
        r"\typeout{ours=\assay{toy/four_fold/toy} \assayverdict{toy/hundred-fold/toy}"
        r" \assaypublished{toy/hundred-fold}.}\assay{toy/unswept/toy}\end{document}"
    )
    done = compile_latex(folder, "mine.tex")
    assert "ours=4 differs 100." in done.stdout
    assert "This run has no value for toy/unswept/toy" in done.stdout
    assert done.returncode != 0


def test_the_pdf_embeds_its_fonts_and_none_is_type_3(folder):
    pdf = (folder / "toy/fig1.pdf").read_bytes()
    assert pdf.count(b"/FontFile2") == pdf.count(b"/Type /FontDescriptor") > 0
    assert b"/Type3" not in pdf
    assert b"/MediaBox [ 0 0 504 " in pdf  # 7 inches


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (r"\input{x}", r"\textbackslash{}input\ensuremath{\{}x\ensuremath{\}}"),
        ("5% & a_b", r"5\% \& a\_b"),
        ("2¹⁶ log₂", r"2\textsuperscript{16} log\textsubscript{2}"),
        ("--name", "-{}-name"),
        ("Zoë’s σ", "Zo\\\"{e}'s \\ensuremath{\\sigma}"),
    ],
)
def test_latex_prints_text_as_it_is(text, latex):
    assert escaped(text) == latex


def test_markdown_keeps_a_label_as_text(folder):
    tokens = MarkdownIt().enable("table").parse((folder / "toy/fig1.md").read_text())
    inline = [
        [(part.type, part.content) for part in token.children] for token in tokens if token.children
    ]
    assert inline.count([("text", AWKWARD)]) == 4  # In two rows, a footnote and a note.


@given(st.text(st.sampled_from('=+-@ \t\r\n",1aé')))
def test_csv_keeps_any_label_in_its_cell_and_never_as_a_formula(label):
    text = as_csv(Table("", "", [{"name": label, "time": Estimate(-2.5, "s")}]))
    (row,) = csv.DictReader(io.StringIO(text, newline=""))
    assert row["name"].removeprefix("'") == re.sub("\r\n?", "\n", label)
    assert row["value"] == "-2.5"
    assert not re.match(r"\s*[=+@-]", row["name"]) or re.fullmatch(r"\s*.1+\n?", row["name"])


def test_every_format_marks_what_is_not_a_secure_measurement():
    table = Table("", "", [{"time": Estimate(2e-3, "s", "modelled", "toy", ("from counts",))}])
    grid = lay_out(table)
    assert "2 ms *modelled* *toy* <sup>1</sup>" in as_markdown(grid)
    latex = as_latex(grid, "x")
    assert r"\textit{2 ms}\,\textsuperscript{m,t,1}" in latex
    assert all(word in latex for word in ("modelled.", "toy.", "from counts.", r"\toprule"))
    assert "modelled,toy,from counts" in as_csv(table)


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(999.7, "", "1,000"), (0.99996, "s", "1.00 s"), (0.0, "s", "0 s"), (2.5e6, "B", "2.50 MB")],
)
def test_numbers_are_worded_in_three_digits(value, unit, text):
    assert worded_estimate(Estimate(value, unit)).text == text


def test_the_citation_names_this_release(folder):
    citation = yaml.safe_load((folder / "CITATION.cff").read_text())
    assert citation == yaml.safe_load((REPOSITORY / "CITATION.cff").read_text())
    assert citation["version"] == __version__
    assert {"cff-version", "message", "title", "authors"} <= set(citation)


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(0.14, "", "0.14"), (0.10981, "s", "109.81 ms"), (4e-5, "", "4e-05"), (2 / 3, "", "0.667")],
)
def test_a_published_number_keeps_the_papers_digits(value, unit, text):
    assert worded_estimate(published(value, unit)).text == text
