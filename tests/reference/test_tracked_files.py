"""The tracked figures, tables and scorecard are what today's code draws from the records."""

import json
import re
import shutil
from urllib.parse import unquote

from support import REPOSITORY

from fhe_assay.records import store
from fhe_assay.records.paths import RunPaths

REMEDY = "run ./assay report --name reference, and commit the result"


def published(paths):
    """The bytes of each file that is tracked for this run."""
    files = [paths.manifest, paths.claims, paths.workdir / "README.md"]
    files += [*paths.results.glob("records/*"), *paths.figures.rglob("*")]
    return {str(f.relative_to(paths.workdir)): f.read_bytes() for f in files if f.is_file()}


def test_the_figures_and_the_scorecard_regenerate(real, reference):
    copy = RunPaths(reference.run, real.work)
    shutil.copytree(reference.results / "records", copy.results / "records")
    shutil.copy(reference.manifest, copy.manifest)
    card = (reference.figures / "scorecard.md").read_text()
    readme = (REPOSITORY / "README.md").read_text()
    assert card in readme, REMEDY
    (real.work / "README.md").write_text(readme.replace(card, ""))

    outcome = real.assay("report", "--name", reference.run, expect=0)

    # Drawing checks each figure for labels that overlap or are cut off.
    assert [line for line in outcome.err.splitlines() if "in its figure" in line] == []

    tracked, drawn = published(reference), published(copy)
    differing = sorted(name for name in tracked | drawn if tracked.get(name) != drawn.get(name))
    assert differing == [], REMEDY


def test_its_report_links_only_to_files_that_are_tracked(reference):
    tracked = {(reference.workdir / name).resolve() for name in published(reference)}
    page = (reference.figures / "index.html").read_text()
    links = {unquote(link) for link in re.findall(r'href="([^"#?:]+)["#?]', page)}
    assert len(links) > 30
    assert [link for link in links if (reference.figures / link).resolve() not in tracked] == []


def test_every_case_has_its_record_and_none_went_wrong(reference):
    cases = store.read_manifest(reference).cases
    assert {path.stem for path in reference.results.glob("records/*")} == set(cases)
    results = [r for case in cases for r in store.read_record(reference, case).variants.values()]
    assert {result.status for result in results} == {"ok", "skipped"}


def test_it_is_small_and_names_no_folder_of_its_machine(reference):
    files = published(reference)
    assert sum(map(len, files.values())) < 25e6
    absolute = re.compile(rb"(?<![\w./])/(?:home|mnt|opt|root|tmp|usr|var|work)/")
    texts = {name: content for name, content in files.items() if not name.endswith(".pdf")}
    assert [name for name, content in texts.items() if absolute.search(content)] == []


def test_the_scorecard_says_when_a_quoted_gain_is_of_circuits_that_cannot_decrypt(reference):
    card = (reference.figures / "scorecard.md").read_text()
    assert re.search(r"16-bit logistic regression, is [^;]*\(too deep to decrypt, modelled\)", card)


def test_the_scorecard_names_the_processor_of_each_study(reference):
    footer = (reference.figures / "scorecard.md").read_text().rpartition("Measured: ")[2]
    machines = footer.split("; ")
    for path in reference.results.glob("records/*"):
        record = json.loads(path.read_text())
        [named] = [each for each in machines if record["case"]["study"] in each]
        for result in record["variants"].values():
            if result["status"] == "ok":
                assert record["attempts"][result["attempt"]]["machine"]["cpu"] in named, path.name
