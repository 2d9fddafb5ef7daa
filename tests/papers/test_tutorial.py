"""Follows docs/extending.md to the letter, from the installed package, in an empty folder."""

import re
import shutil
import subprocess

import pytest
from support import REPOSITORY, Sandbox, install_wheel, listings
from toy_run import tool

import fhe_assay

pytestmark = pytest.mark.native

TUTORIAL = (REPOSITORY / "docs/extending.md").read_text(encoding="utf-8").split("## Reference")[0]
STEPS = TUTORIAL.split("\n## ")[1:]
# Few rounds, since no test reads a time.
ASSAY = 'assay() { "$PYTHON" -m fhe_assay "$@" $([ "$1" = run ] && echo --rounds 4); }'


class Reader(Sandbox):
    def __init__(self, root):
        super().__init__(root, toy=False)
        self.work = self.work.rename(root / "my papers")
        self.python = install_wheel(root / "venv").parents[2] / "bin/python"
        self.env |= {"PYTHONPATH": "", "PYTHON": str(self.python)}
        self._printed = []

    def reach(self, step):
        """What that step printed, once it and all before it are done."""
        for text in STEPS[len(self._printed) : step]:
            done = (getattr(self, f"do_{kind}")(body) for kind, body in listings(text))
            self._printed.append("".join(done))
        return self._printed[step - 1]

    def do_sh(self, body):
        return self.assay(f"{ASSAY}\n{body}", command=("bash", "-ec"), expect=0).out

    def do_python(self, body):
        return self.assay(body, command=(self.python, "-c"), expect=0).out

    def do_latex(self, body):
        (self.work / "paper.tex").write_text(body, encoding="utf-8")
        return ""

    def do_diff(self, body):
        header, *lines = body.splitlines(keepends=True)
        path = self.work / header.removeprefix("+++").strip()
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        text = path.read_text(encoding="utf-8")
        assert text.count(f"\n{old}") == 1, old
        path.write_text(text.replace(f"\n{old}", f"\n{new}"), encoding="utf-8")
        return ""


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return Reader(tmp_path_factory.mktemp("tutorial"))


def test_a_new_study_gives_a_report_with_a_verdict(reader):
    printed = reader.reach(1)
    where = reader.do_python("import fhe_assay; print(fhe_assay.__file__)")
    assert where.startswith(str(reader.root))
    files = [p for p in (reader.work / "fresh-idea").rglob("*") if "__pycache__" not in p.parts]
    assert len([path for path in files if path.is_file()]) <= 6

    run = fhe_assay.load(reader.work)
    (claim,) = run.claims.query("id == 'lazy-gain'").itertuples()
    assert claim.verdict in ("reproduced", "inconclusive", "differs")
    assert re.search(rf"{claim.verdict} +{claim.statement}", printed)
    assert claim.statement in (reader.work / "figures/quick/index.html").read_text("utf-8")
    marks = run.summary.query("metric == 'evaluate_cpu'")[["status", "basis", "security"]]
    assert set(marks.itertuples(index=False, name=None)) == {("ok", "measured", "128-bit")}


def test_the_readers_variant_is_measured_and_their_claim_judged(reader):
    reader.reach(3)
    run = fhe_assay.load(reader.work)
    times = run.summary.query("metric == 'evaluate_cpu' and status == 'ok'")
    assert times.groupby("variant")["length"].agg(set).to_dict() == {
        variant: {2, 8, 32} for variant in ("eager", "lazy", "never")
    }
    seconds = times.query("length == 2").set_index("variant")["value"]
    (ours,) = run.claims.query("id == 'never-gain'")["ours"]
    assert ours == pytest.approx(seconds["lazy"] / seconds["never"], rel=1e-4)
    assert "never" in (reader.work / "figures/quick/fresh-idea/speed.svg").read_text("utf-8")


def test_five_lines_make_a_plot(reader):
    reader.reach(4)
    ((_, script),) = listings(STEPS[3])
    assert len(list(filter(None, script.splitlines()))) <= 5
    assert (reader.work / "times.pdf").read_bytes().startswith(b"%PDF")


def test_the_installed_package_loads_the_reference_run(reader):
    script = "import fhe_assay; print(*fhe_assay.load('reference').claims['study'])"
    assert {"zinc", "ripple", "bridging", "deflation"} <= set(reader.do_python(script).split())


def test_a_clone_of_the_folder_is_the_same_study(reader):
    reader.reach(4)
    author, clone = reader.root / "author", reader.root / "a clone"
    shutil.copytree(reader.work / "fresh-idea", author)
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-C", author]
    for words in (["init"], ["add", "."], ["commit", "-m", "Start"], ["clone", ".", clone]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    assert not list(clone.rglob("__pycache__"))
    shutil.copytree(reader.work / "results", clone / "results")
    assert "0 cases to run, 3 final" in reader.do_sh(
        f"cd '{clone}'; assay run --study-path . --dry-run"
    )


def test_the_paper_holds_the_figure_and_the_claims_number(reader):
    tool("pdflatex")
    log = reader.reach(len(STEPS)).replace("\n", "")
    assert "Output written on paper.pdf" in log
    assert "fresh-idea/speed.pdf" in log
    (ours,) = fhe_assay.load(reader.work).claims.query("id == 'never-gain'")["ours"]
    macros = (reader.work / "figures/quick/macros.tex").read_text("utf-8")
    (quoted,) = re.findall(r"\{value\}\{fresh-idea/never-gain/.*?\}\{([\d.]+)", macros)
    assert float(quoted) == pytest.approx(ours, rel=0.01)
