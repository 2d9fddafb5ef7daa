"""The rows of the tuned core and of the ASIC, on records made up for the purpose."""

import pytest

from fhe_assay.analysis.results import Results, Row
from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.studies.deflation.exhibits import table4, tuned_core
from fhe_assay.workload import catalog


def row(workload, variant, liberty=None, **metrics):
    params = {"ring_degree": 2**16, "butterflies": 4, "liberty": liberty}
    case = Case(
        study="deflation",
        workload=workload,
        backends=["fpga"],
        variants=[variant],
        params=params,
        **{"threads": 1, "rounds": 1, "long_once": False, "seed": 0, "sources": {}},
    )
    units = {name: default_unit(name) for name in metrics} | {"logic_area": "mm²"}
    series = {
        name: Series(samples=[[value]], unit=units[name], basis="simulated")
        for name, value in metrics.items()
    }
    return Row(case.identity(), case, variant, VariantResult(status="ok", metrics=series), None)


def results(*rows):
    return Results("test", "quick", "deflation", rows, {}, catalog.studies()["deflation"].facts)


PAPERS = row("simulation", "boosted-deflation", encrypt_cycles=380_000, decrypt_cycles=400_000)
TUNED = row("simulation", "tuned", encrypt_cycles=190_000, decrypt_cycles=100_000)
NARROW = row("simulation", "tuned-64", encrypt_cycles=304_000, decrypt_cycles=200_000)


def test_each_gain_stands_beside_its_port_width():
    table = tuned_core.tabulate(results(PAPERS, TUNED, NARROW, row("synthesis", "tuned", lut=9)))
    for bits, gain in ((64, 1.25), (128, 2)):
        (found,) = table.column("encryption speed-up", core="tuned", **{"port bits": bits})
        assert found.value == gain
    assert "2.00 and 4.00 with 128-bit ports, and by 1.25 and 2.00 with 64-bit" in table.caption
    assert [cell.value for cell in table.column("LUT", **{"port bits": 128})] == [9]
    assert [cell.value for cell in table.column("encrypt", core="paper")] == [718_200]


def test_a_run_without_the_tuned_core_claims_no_gain():
    table = tuned_core.tabulate(results(PAPERS))
    assert all(cell.missing for cell in table.column("encryption speed-up", core="tuned"))
    assert "divides" not in table.caption


def test_table_4_keeps_the_two_cores_apart():
    table = table4.tabulate(results(PAPERS, TUNED))
    for work, seconds in (("ours", 0.002), ("ours, tuned, 128-bit ports", 0.001)):
        (found,) = table.column("encrypt", work=work)
        assert found.value == pytest.approx(seconds)
    # Its `ntt_cycles` are not those of a whole transform.
    assert not any("NTT" in each for each in table.rows if "tuned" in each["work"])


def asic_row(liberty):
    asic = row("synthesis", "asic", liberty, logic_area=0.05, storage_bits=2**16 * 100)
    (found,) = (each for each in table4.tabulate(results(asic)).rows if each["work"] == "ours")
    return found


def test_whatever_rests_on_the_memories_area_is_modelled():
    found = asic_row(None)
    assert found["memory area"].value == pytest.approx(0.236, abs=1e-3)
    assert found["area"].value == pytest.approx(0.286, abs=1e-3)
    assert found["area"].unit == "mm²"
    bases = [found[name].basis for name in ("logic area", "memory area", "area")]
    assert bases == ["simulated", "modelled", "modelled"]


def test_another_library_gets_no_memories_of_asap7():
    found = asic_row("own.lib")
    assert (found["platform"], found["logic area"].value) == ("ASIC, logic only", 0.05)
    assert not {"area", "memory area"} & found.keys()
