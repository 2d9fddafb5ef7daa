"""Builds and machines are marked wherever their times appear, whatever the exhibit does."""

import json

import pytest

from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.marks import conditions_of
from fhe_assay.analysis.results import Results
from fhe_assay.cli.stored_runs import named
from fhe_assay.exhibits.caveats import with_caveats
from fhe_assay.exhibits.charts import draw_bars
from fhe_assay.exhibits.figure import plotted
from fhe_assay.exhibits.report.provenance import described
from fhe_assay.exhibits.table import Table
from fhe_assay.schema.record import BackendBuild, Machine

BUILDS = {
    "unoptimised": {"unoptimised": True},
    "own installation": {"own_installation": True},
    "third-party build": {"built_by": "a stranger"},
}


def relabel(sandbox, count, build=(), machine=()):
    """Change the provenance of the case with this count."""
    for name, record in sandbox.records().items():
        if record["case"]["params"]["count"] == count:
            record["attempts"][0]["backends"]["toy"].update(build)
            record["attempts"][0]["machine"].update(machine)
            (sandbox.work / f"results/quick/records/{name}.json").write_text(json.dumps(record))


def first_claim(sandbox):
    return sandbox.table("results/quick/claims.csv")[0]


def test_every_format_marks_builds_and_machines(undrawn):
    every = {key: value for build in BUILDS.values() for key, value in build.items()}
    relabel(undrawn, 4, every, {"label": "feedface", "cpu": "Abacus"})
    undrawn.assay("report", expect=0)

    figures = undrawn.work / "figures/quick"
    files = [f"toy/fig1.{suffix}" for suffix in ("csv", "md", "tex", "svg")]
    for name in (*files, "index.html", "cases.html"):
        text = (figures / name).read_text()
        assert [w for w in (*BUILDS, "machine feedface") if w not in text] == [], name
    assert all(mark in (figures / "setup.tex").read_text() for mark in BUILDS)
    claim = first_claim(undrawn)
    assert (claim["verdict"], claim["note"]) == ("not-run", "an unoptimised build judges no claim")

    times = undrawn.table("figures/quick/toy/table1.csv")
    ours = f"timed on machine {Machine.here().label}"
    for row in times:
        found = [words in row["note"] for words in ("unoptimised", "Abacus", ours)]
        assert found == ([True, True, False] if row["count"] == "4" else [False, False, True])
    assert len(times) == 4
    assert {(row["machine"], row["marks"]) for row in undrawn.summary(metric="evaluate_cpu")} == {
        ("feedface", "; ".join(BUILDS)),
        (Machine.here().label, ""),
    }


def test_one_machine_and_plain_builds_get_no_mark(drawn):
    for suffix in ("csv", "md", "tex", "svg"):
        text = (drawn.work / f"figures/quick/toy/fig1.{suffix}").read_text()
        assert not [words for words in (*BUILDS, "machine") if words in text]


def test_an_exhibit_that_drops_its_estimates_marks_is_still_marked(undrawn):
    relabel(undrawn, 4, BUILDS["unoptimised"], {"label": "feedface"})
    results = Results("quick", "quick", "toy", list(named("quick", undrawn.work).rows()))
    bare = [{"time": Estimate(row.metric("evaluate_cpu").value)} for row in results]
    table = with_caveats(Table("", "", bare), results)
    with plotted(lambda _, figure: figure.subplots().plot([1, 2]), table) as figure:
        words = " ".join(figure.get_suptitle().split())
    assert "Unoptimised: toy" in words
    assert "machine feedface" in words


PLAIN, DEBUG = Estimate(1), Estimate(2, marks=frozenset({"unoptimised"}))


@pytest.mark.parametrize(
    ("first", "second", "labels"),
    [
        ([PLAIN, DEBUG], [PLAIN, DEBUG], ["x", "y\n(unoptimised)", "a", "b"]),
        ([PLAIN, PLAIN], [DEBUG, DEBUG], ["x", "y", "a", "b (unoptimised)"]),
        ([PLAIN, PLAIN], [PLAIN, DEBUG], ["x", "y", "a", "b (partly unoptimised)"]),
    ],
)
def test_a_bars_mark_goes_on_the_label_that_singles_it_out(first, second, labels):
    def plot(_, figure):
        draw_bars(figure.subplots(), ["x", "y"], {"a": first, "b": second})

    with plotted(plot, Table("", "", [])) as figure:
        (axes,) = figure.axes
        ticks = [tick.get_text() for tick in axes.get_xticklabels()]
        assert ticks + axes.get_legend_handles_labels()[1] == labels


def test_thread_counts_are_marked_unless_a_column_gives_them():
    cells = [Estimate(1, "s", conditions=conditions_of(Machine.here(), count)) for count in (1, 8)]
    for heading, notes in (("backend", ("timed on 8 threads",)), ("threads", ())):
        table = Table("", "", [{heading: "", "time": cell} for cell in cells])
        marked = with_caveats(table, Results("quick", "quick", "toy", []))
        assert marked.rows[1]["time"].notes == notes


def test_a_users_installation_judges_claims_under_its_mark(undrawn):
    relabel(undrawn, 4, BUILDS["own installation"])
    undrawn.assay("report", expect=0)
    claim = first_claim(undrawn)
    assert (claim["verdict"], "own installation" in claim["note"]) == ("reproduced", True)


@pytest.mark.parametrize(
    ("library", "build", "words"),
    [
        ("SEAL built with GCC 4.1.2", "SEAL 4.1.2, gcc 15.3.0", "SEAL 4.1.2, gcc 15.3.0"),
        ("Unicorn 2.1", "zig 0.15 (https://example.org 1f)", "Unicorn 2.1: zig 0.15"),
        ("Mine 1", "", "Mine 1"),
    ],
)
def test_a_build_names_its_library_once_with_the_compiler(library, build, words):
    assert described(BackendBuild(library=library, build=build)) == words
