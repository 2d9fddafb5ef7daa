"""The exhibits' arithmetic, on made-up records with round numbers."""

import importlib

import pytest

from fhe_assay.exhibits.api import Claim, Figure, Results, Row
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.studies.deflation.exhibits import fig11, fig12, fig13, table3
from fhe_assay.studies.deflation.exhibits._chains import PAPER_CHAIN, Chain
from fhe_assay.workload import catalog

BD = "boosted-deflation"
EXHIBITS = "table3 table4 server libraries fig2 fig6 fig8 fig11 fig12 fig13"


def row(workload, variant, params=(), status="ok", **metrics):
    params = catalog.workload(workload).Params(**dict(params)).model_dump()
    fixed = {"threads": 1, "rounds": 1, "long_once": False, "seed": 0, "sources": {}}
    case = Case(
        study="deflation", workload=workload, backends=["x"], variants=[], params=params, **fixed
    )
    series = {
        name: Series(samples=[[value]], unit="s" if "cpu" in name else "", basis="measured")
        for name, value in ({"ciphertexts": 1} | metrics if status == "ok" else {}).items()
    }
    return Row(workload, case, variant, VariantResult(status=status, metrics=series), None)


def results(*rows):
    return Results("run", "quick", "deflation", rows, facts=catalog.studies()["deflation"].facts)


def whole_run(server_degree=2**16, status="ok"):
    toy = {"ring_degree": server_degree}
    stages = dict.fromkeys(("mod_raise", "coeffs_to_slots", "eval_mod", "slots_to_coeffs"), 5)
    stages = {f"{name}_cpu": seconds for name, seconds in stages.items()}
    return results(
        row("client", "plain", encrypt_cpu=0.2, upload_bytes=25e6),
        row("client", BD, status=status, encrypt_cpu=0.01, upload_bytes=1e6),
        row("offload", "plain", toy, evaluate_cpu=1, function_cpu=1),
        row("offload", "boost", toy, evaluate_cpu=21, function_cpu=1, precision_bits=30, **stages),
        row("offload", BD, toy, status, evaluate_cpu=19, function_cpu=1, precision_bits=28),
    )


def measured(exhibit, run, **where):
    return exhibit.measure(run, Claim(id="c", statement="", published=0, where=where), "x")


@pytest.mark.parametrize(
    ("where", "value"),
    [
        ({"kind": "saving", "metric": "upload_bytes"}, 0.96),
        ({"kind": "speed-up", "metric": "encrypt_cpu"}, 20),
        ({"kind": "precision-gain"}, -2),
        ({"kind": "server-ratio"}, 0.9),
    ],
)
def test_table3s_claims_and_that_a_wrong_answer_gives_none(where, value):
    assert measured(table3, whole_run(), **where).value == pytest.approx(value)
    assert measured(table3, whole_run(status="wrong"), **where).missing


def test_the_applications_multiply_unit_costs_by_counts():
    table = fig12.tabulate(whole_run())
    ours = {"approach": f"x: {BD}"}
    assert table.column("upload", **ours)[0].value == 47e6
    assert table.column("link at 12.5 MB/s", **ours)[0].value == pytest.approx(3.76)
    assert table.column("server", **ours)[0].value == 96 * 20 + 47 * 18
    assert table.column("server", **ours)[0].basis == "modelled"
    assert table.column("upload", approach=f"x: {BD}, packed")[0].value == 16e6
    assert measured(fig13, whole_run()).value == 477e6


def test_a_toy_servers_time_is_scaled_and_says_so():
    (server,) = fig12.tabulate(whole_run(2**8)).column("server", approach="x: plain")
    assert server.value == 96 * 20 * 512
    assert "scaled by N log N from N = 256" in server.notes


@pytest.mark.parametrize(("seconds", "rate"), [(0.001, 125), (0.5, 20)])
def test_the_slower_of_link_and_client_sets_the_frame_rate(seconds, rate):
    run = results(row("video", BD, frames=10, upload_bytes=1e6, encrypt_cpu=seconds))
    assert measured(fig11, run, link="12.5 MB/s").value == pytest.approx(rate)


def test_the_papers_chain_adds_one_or_two_bootstraps_and_a_short_one_more():
    counts = [[PAPER_CHAIN.bootstraps(v, d) for d in (15, 16, 30, 31)] for v in ("plain", BD)]
    assert counts == [[0, 0, 0, 1], [1, 2, 2, 3]]
    assert PAPER_CHAIN.most_added(BD) == 2
    assert Chain(levels=23, refreshed=5, encode=4, decode=3).most_added(BD) == 5


@pytest.mark.parametrize("name", EXHIBITS.split())
@pytest.mark.parametrize("run", [results(), whole_run(status="failed")], ids=["empty", "failed"])
def test_an_exhibit_copes_with_absent_and_failed_cases(name, run):
    exhibit = importlib.import_module(f"fhe_assay.studies.deflation.exhibits.{name}")
    table = exhibit.tabulate(run)
    assert table.title
    if hasattr(exhibit, "plot"):
        exhibit.plot(table, figure := Figure())
        assert figure.axes
