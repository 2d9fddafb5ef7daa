import pytest
from matplotlib.figure import Figure

from fhe_assay.analysis.results import Results
from fhe_assay.analysis.run import load_run
from fhe_assay.exhibits.general import comparison, trade_off


@pytest.fixture
def results(desk):
    for degree, seconds in ((4096, 1), (8192, 3)):
        metrics = {"encrypt_cpu": seconds, "max_error": 1e-6 / seconds}
        desk.record("encrypt", "seal", {"ring_degree": degree}, "zinc", metrics, security="broken")
    wrong = {"status": "wrong", "reason": "it was off"}
    desk.record("encrypt", "seal", {}, "packed", {"encrypt_cpu": 2, "max_error": 9}, **wrong)
    counts = {"multiplications": 5, "depth": 2}
    paths = desk.record("circuit", "model", {"program": "max"}, "bridged", counts)
    return Results("quick", "quick", "made-up", list(load_run(paths).rows()))


def test_the_table_shows_only_what_varies_and_what_was_recorded(results):
    table = comparison.tabulate(results)
    assert table.columns == [
        *("workload", "backend", "ring_degree", "variant", "verdict"),
        *("CPU time", "largest error", "multiplications", "depth"),
    ]
    assert table.column("verdict") == ["broken", "broken", "wrong: it was off", "128-bit"]


def test_the_plot_has_a_panel_for_each_trade_off_and_no_wrong_answer(results):
    figure = Figure(layout="constrained")
    trade_off.plot(trade_off.tabulate(results), figure)
    timed, counted = figure.axes
    assert [(line.get_label(), list(line.get_xdata())) for line in timed.lines] == [
        ("zinc on seal (broken)", [1, 3])
    ]
    assert (counted.get_xlabel(), counted.get_ylabel()) == ("multiplications", "depth")
