import html
import json
import re
import sys
import zipfile

from numpy._core._multiarray_umath import __cpu_dispatch__
from toy.drawn_exhibit import AWKWARD
from toy_run import FIGURES

# As near to an older processor as one machine gets: no vector or fused instructions in NumPy,
# OpenBLAS or the C library's logarithm.
OLD_CPU = {
    "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
    "OPENBLAS_CORETYPE": "Nehalem",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX512F,-AVX",
}


def contents(sandbox):
    paths = [*sandbox.work.glob(f"{FIGURES}/**/*.*"), *sandbox.work.glob("results/quick/*.csv")]
    return {str(path.relative_to(sandbox.work)): path.read_bytes() for path in paths}


def test_records_alone_give_the_same_bytes_elsewhere(drawn, undrawn):
    (undrawn.work / "matplotlibrc").write_text("lines.linewidth: 9\nsavefig.bbox: tight\n")
    elsewhere = {"TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONHASHSEED": "5"}
    undrawn.assay("report", env=OLD_CPU | elsewhere, expect=0)
    first, second = contents(drawn), contents(undrawn)
    assert {f"{FIGURES}/toy/fig1.{s}" for s in ("pdf", "svg", "csv", "tex", "md")} <= set(first)
    assert set(first) == set(second)
    assert [name for name in first if first[name] != second[name]] == []
    assert {path.name for path in undrawn.cache.glob("*")} <= {"machine.lock"}


def test_a_faulty_exhibit_is_named_and_loses_no_other(drawn, undrawn):
    exhibits = undrawn.site / "toy_study/exhibits"
    faulty = {
        "table2": "def tabulate(results):\n    return {}['pivots']\n",
        "table3": "def tabulate(results:\n",
        "fig2": "from .table1 import tabulate\ndef plot(table, figure):\n    1 / 0\n",
    }
    for name, code in faulty.items():
        (exhibits / f"{name}.py").write_text(code)
    with (exhibits / "fig1.py").open("a") as stream:
        stream.write("\ndef measure(*_):\n    raise LookupError('two rows match')\n")
    manifest_path = undrawn.work / "results/quick/manifest.json"
    manifest = json.loads(manifest_path.read_text())
    listed = manifest["studies"]["toy"]["exhibits"]
    listed |= dict.fromkeys(faulty, listed["table1"])
    manifest_path.write_text(json.dumps(manifest))

    outcome = undrawn.assay("report", expect=1)
    page = html.unescape((undrawn.work / FIGURES / "index.html").read_text())
    for message in (
        "toy/table2 could not be tabulated: KeyError: 'pivots' (table2.py, line 2)",
        "toy/table3 could not be tabulated: SyntaxError",
        "toy/fig2 could not be plotted: ZeroDivisionError: division by zero (fig2.py, line 3)",
        "toy/fig1 could not judge its claims: LookupError: two rows match",
    ):
        assert outcome.err.count(message) == 1, outcome
        assert message in page
    assert "Traceback" not in outcome.err
    assert "Report: " in outcome.out
    good, kept = contents(drawn), contents(undrawn)
    for name in ("table1.csv", "fig1.pdf"):
        assert kept[f"{FIGURES}/toy/{name}"] == good[f"{FIGURES}/toy/{name}"]
    assert kept[f"{FIGURES}/toy/fig2.csv"] == good[f"{FIGURES}/toy/table1.csv"]
    assert {claim["verdict"] for claim in undrawn.table("results/quick/claims.csv")} == {"not-run"}


def test_a_table_does_not_import_matplotlib(drawn):
    code = (
        "import sys, fhe_assay.exhibits.draw, toy_study.exhibits.table1;"
        "sys.exit('matplotlib' in sys.modules)"
    )
    drawn.assay(command=(sys.executable, "-c", code), expect=0)


def test_snakemake_reports_each_exhibit_with_its_caption(drawn, tmp_path):
    archive = tmp_path / "report.zip"
    options = f"backend_path={drawn.root / 'backends/toy'}", "targets=toy"
    drawn.snakemake("--report", archive, "--config", *options, expect=0)
    with zipfile.ZipFile(archive) as files:
        names = {name.rpartition("/")[2]: name for name in files.namelist()}
        page = files.read(names["report.html"]).decode()
    assert {"fig1.svg", "fig1.csv", "table1.csv"} <= set(names)
    captions = [json.loads(found) for found in re.findall(r'"caption": ("(?:[^"\\]|\\.)*")', page)]
    texts = {" ".join(html.unescape(re.sub("<[^>]*>", "", each)).split()) for each in captions}
    assert {"Time to square CPU time.", f"Title {AWKWARD} Caption {AWKWARD}"} <= texts
