"""The exhibits' arithmetic, on made-up records with round numbers."""

import importlib

import pytest

from fhe_assay.exhibits.api import Claim, Figure, Results, Row
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.studies.deflation.exhibits import (
    alternatives,
    fig2,
    fig11,
    fig12,
    fig13,
    libraries,
    precision,
    table3,
    upload,
)
from fhe_assay.studies.deflation.exhibits._chains import Chain, paper_chain
from fhe_assay.workload import catalog

BD = "boosted-deflation"
EXHIBITS = "table3 table4 server libraries alternatives precision fig2 fig6 fig8 fig11 fig12 fig13"
EXHIBITS += " hybrid upload inference"


def row(workload, variant, params=(), status="ok", backend="x", **metrics):
    params = catalog.workload(workload).Params(**dict(params)).model_dump()
    fixed = {"threads": 1, "rounds": 1, "long_once": False, "seed": 0, "sources": {}}
    case = Case(
        study="deflation",
        workload=workload,
        backends=[backend],
        variants=[],
        params=params,
        **fixed,
    )
    series = {
        name: Series(samples=[[value]], unit="s" if "cpu" in name else "", basis="measured")
        for name, value in ({"ciphertexts": 1} | metrics if status == "ok" else {}).items()
    }
    return Row(
        f"{workload}-{backend}", case, variant, VariantResult(status=status, metrics=series), None
    )


def results(*rows):
    return Results("run", "quick", "deflation", rows, facts=catalog.studies()["deflation"].facts)


def whole_run(server_degree=2**16, status="ok", served="ok", prescale=True):
    toy = {"ring_degree": server_degree}
    stages = dict.fromkeys(("mod_raise", "coeffs_to_slots", "eval_mod", "slots_to_coeffs"), 5)
    boost = {f"{name}_cpu": seconds for name, seconds in stages.items()}
    boost |= {
        "evaluate_cpu": 21,
        "function_cpu": 1,
        "precision_bits": 30,
        "mean_precision_bits": 33,
    }
    plain = {"encrypt_cpu": 0.2, "upload_bytes": 25e6, "upload_limbs": 29}
    unboosted = {"evaluate_cpu": 1, "function_cpu": 1, "levels_after_bootstrap": 5}
    ours = {"encrypt_cpu": 0.01, "upload_bytes": 1e6, "upload_limbs": 1}
    answered = {
        "evaluate_cpu": 19,
        "function_cpu": 1,
        "precision_bits": 28,
        "mean_precision_bits": 32,
    }
    return results(
        row("client", "plain", decrypt_cpu=5, unpack_cpu=1, **plain),
        row("client", "boost", decrypt_cpu=4, unpack_cpu=1, **ours),
        row("client", BD, status=status, decrypt_cpu=2, unpack_cpu=1, **ours),
        row("offload", "plain", toy, **unboosted, **plain),
        row("offload", "boost", toy, **boost, **({"prescale": 100} if prescale else {})),
        row("offload", BD, toy, served if status == "ok" else status, **ours, **answered),
    )


def measured(exhibit, run, backend="x", **where):
    return exhibit.measure(run, Claim(id="c", statement="", published=0, where=where), backend)


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        ("upload-saving", 0.96),
        ("encryption-speed-up", 20),
        ("decryption-speed-up", 3),
        ("precision-gain", -1),
        ("server-ratio", 0.9),
        ("break-even", 24 / 17.81),
    ],
)
def test_table3s_claims_and_that_a_wrong_answer_gives_none(quantity, value):
    assert measured(table3, whole_run(), quantity=quantity).value == pytest.approx(value)
    assert measured(table3, whole_run(status="wrong"), quantity=quantity).missing


def test_a_small_upload_saves_only_if_a_server_answers_rightly_from_it():
    assert measured(table3, whole_run(served="wrong"), quantity="upload-saving").value == 0
    assert measured(table3, whole_run(served="failed"), quantity="upload-saving").missing


def test_precision_is_not_judged_against_a_bootstrap_at_its_rivals_settings():
    run = whole_run(prescale=False)
    assert measured(table3, run, quantity="precision-gain").missing
    (cell,) = precision.tabulate(run).column("worst slot", technique="boost")
    assert "not at its best" in cell.notes[0]


def test_the_headline_gain_is_over_the_fastest_library():
    run = results(
        *(row("client", "plain", backend=name, encrypt_cpu=90) for name in ("slow", "fast")),
        row("client", BD, backend="slow", encrypt_cpu=8),
        row("client", BD, backend="fast", encrypt_cpu=4),
        row("client", BD, backend="own", encrypt_cpu=2),
    )
    assert measured(libraries, run, "own").value == pytest.approx(2)
    assert measured(libraries, run, "fast") is None
    study = catalog.studies()["deflation"]
    (gain,) = (each for each in study.improvements if each.id == study.declarations.findings.gain)
    assert [cell.value for cell in libraries.tabulate(run).column(gain.column)] == [2]


def test_the_fewest_limbs_are_compared_for_as_many_values():
    short = {"ring_degree": 2**13, "limbs": 2, "count": 2**16}
    costs = {"encrypt_cpu": 0.01, "evaluate_cpu": 3, "upload_bytes": 1.8e6, "upload_limbs": 2}
    plain = row("offload", "plain", short, backend="y", ciphertexts=8, **costs)
    table = alternatives.tabulate(results(*whole_run(), plain))
    assert table.column(alternatives.BREAK_EVEN, backend="y")[0].value == pytest.approx(0.05)
    assert "uploads 1.8 times as much" in table.caption


def test_the_uploads_are_set_against_the_papers_whole_training():
    table, ours = fig12.tabulate(whole_run()), {"approach": BD, "source": "x"}
    training = 3.1 / 0.0153
    assert table.column("upload", **ours)[0].value == 47e6
    assert table.column("link at 12.5 MB/s", **ours)[0].value == pytest.approx(3.76)
    assert table.column("server", **ours)[0].value == pytest.approx(training * 20 + 47 * 18)
    assert table.column("server", **ours)[0].basis == "modelled"
    assert table.column(fig12.AT_MOST, **ours)[0].value == pytest.approx(47 * 0.9 / 96)
    assert table.column(fig12.ADDED, **ours)[0].value == pytest.approx(47 * 0.9 / training)
    assert table.caption.startswith("The uploads add 21% to the server's time")


def test_hybrid_encryption_wins_only_few_values_on_a_slow_link():
    costs = {"input_count": 16, "encrypt_cpu": 1e-6, "upload_bytes": 60, "evaluate_cpu": 40}
    run = results(*whole_run(), row("hybrid", "kreyvium", **costs))
    table = upload.tabulate(run)

    def soonest(values, link):
        where = {"server needs": "any depth", "values": values, "link (B/s)": link}
        return table.column("soonest", **where)[0].split()[0], table.column("time", **where)[
            0
        ].value

    assert soonest(10, 10**3) == ("kreyvium", pytest.approx(40 + 48 / 10**3))
    assert soonest(10**5, 10**3) == (BD, pytest.approx(2 * (0.01 + 1000 + 18)))
    assert soonest(10, 10**8) == ("plain", pytest.approx((0.2 + 0.25) * 6 / 29))
    finding = "On this grid, hybrid encryption is soonest only on links of up to 10,000 b"
    assert table.caption.startswith(finding)
    assert fig2.tabulate(run).column("server time", approach="kreyvium (?)")[0].value == 40 * 2**11
    (expansion,) = fig2.tabulate(run).column("expansion", approach="kreyvium (?)")
    assert expansion.value == pytest.approx(1 + 28 / 2**16)


def test_a_seeded_upload_is_priced_with_the_same_bootstrap_and_a_short_chain_for_one_product():
    costs = {"encrypt_cpu": 0.01, "function_cpu": 1}
    seeded = row("offload", "seeded", upload_bytes=5e5, evaluate_cpu=25, **costs)
    short = {"ring_degree": 2**13, "limbs": 2}
    fewest = row("offload", "plain", short, backend="y", upload_bytes=2e5, evaluate_cpu=1, **costs)
    table = upload.tabulate(results(*whole_run(), seeded, fewest))
    where = {"values": 10, "link (B/s)": 10**5}
    assert table.column("soonest", **where) == ["plain, fewest limbs (CKKS)", "seeded (CKKS)"]
    assert [cell.value for cell in table.column("time", **where)] == pytest.approx([2.01, 23.01])


def test_both_applications_are_packed_alike():
    table = fig13.tabulate(whole_run())
    uploads = (table.column("upload", source="ours", packing=p) for p in ("unpacked", "packed"))
    assert [[cell.value for cell in each] for each in uploads] == [[47e6, 477e6], [16e6, 157e6]]


@pytest.mark.parametrize(("given", "share"), [({}, 1.04), ({"blocks": 1}, None)])
def test_only_the_whole_network_gives_the_uploads_share_of_the_server(given, share):
    run = results(
        row("inference", "plain", given, upload_bytes=10e6, evaluate_cpu=300, function_cpu=300),
        row("inference", BD, given, upload_bytes=1e6, evaluate_cpu=520, function_cpu=500),
    )
    table = fig13.tabulate(run)
    (server,) = table.column("server", packing=fig13.ONE_IMAGE)
    if share:
        assert server.value == pytest.approx(share)
        assert table.column("link", packing=fig13.ONE_IMAGE)[0].value == pytest.approx(0.1)
    else:
        assert server.missing


def test_a_toy_servers_time_is_scaled_and_says_so():
    toy, full = (
        fig12.tabulate(whole_run(degree)).column("server", approach="plain")[0]
        for degree in (2**8, 2**16)
    )
    assert toy.value == pytest.approx(full.value * 512)
    assert "scaled by N log N from N = 256" in toy.notes


@pytest.mark.parametrize(("seconds", "rate"), [(0.001, 125), (0.5, 20)])
def test_the_slower_of_link_and_client_sets_the_frame_rate(seconds, rate):
    run = results(row("video", BD, frames=10, upload_bytes=1e6, encrypt_cpu=seconds))
    assert fig11.tabulate(run).column("12.5 MB/s")[0].value == pytest.approx(rate)


def test_the_papers_chain_adds_one_or_two_bootstraps_and_a_short_one_more():
    chain = paper_chain(results())
    counts = [[chain.bootstraps(v, d) for d in (15, 16, 30, 31)] for v in ("plain", BD)]
    assert counts == [[0, 0, 0, 1], [1, 2, 2, 3]]
    assert chain.most_added(BD) == 2
    assert Chain(levels=23, refreshed=5, encode=4, decode=3).most_added(BD) == 5


@pytest.mark.parametrize("name", EXHIBITS.split())
@pytest.mark.parametrize("run", [results(), whole_run(status="failed")], ids=["empty", "failed"])
def test_an_exhibit_copes_with_absent_and_failed_cases(name, run):
    exhibit = importlib.import_module(f"fhe_assay.studies.deflation.exhibits.{name}")
    table = exhibit.tabulate(run)
    assert table.title
    assert "nan" not in table.caption.split()
    if hasattr(exhibit, "plot"):
        exhibit.plot(table, figure := Figure())
        assert figure.axes
