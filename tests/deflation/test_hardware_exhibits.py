"""The hardware exhibits' arithmetic, on records made up for the purpose."""

import importlib

import pytest
from matplotlib.figure import Figure

from fhe_assay.analysis import declared
from fhe_assay.analysis.results import Results, Row
from fhe_assay.schema.metrics import default_unit
from fhe_assay.schema.record import Case, Series, VariantResult
from fhe_assay.studies.deflation.exhibits import (
    _hardware_rows,
    design_space,
    fig10,
    microcontrollers,
    table4,
    table5,
)
from fhe_assay.workload import catalog

CLAIMS = {c.id: c for group in catalog.studies()["deflation"].claim_groups for c in group.items}
OURS = "boosted-deflation"


def row(workload, backend, variant, params, traits=None, **metrics):
    fixed = {"threads": 1, "rounds": 1, "long_once": False, "seed": 0, "sources": {}}
    case = Case(
        study="deflation",
        workload=workload,
        backends=[backend],
        variants=[variant],
        params=params,
        traits={backend: traits} if traits else {},
        **fixed,
    )
    series = {
        name: Series(samples=[[value]], unit=default_unit(name), basis="simulated")
        for name, value in metrics.items()
    }
    result = VariantResult(status="ok", security="below-128", metrics=series)
    return Row(case.identity(), case, variant, result, None)


def results(*rows):
    return Results("test", "quick", "deflation", rows, CLAIMS, catalog.studies()["deflation"].facts)


def core(ring_degree, butterflies=4):
    return {"ring_degree": ring_degree, "butterflies": butterflies}


SIMULATED = row("simulation", "fpga", OURS, core(2**16), encrypt_cycles=380_000)
SMALL = row("synthesis", "fpga", "xilinx-7", core(2**12), lut=20_000, bram=24)


def test_times_are_cycles_at_a_clock_that_is_called_assumed():
    rows = _hardware_rows.rows(results(SIMULATED, SMALL))
    small, full = (each for each in rows if each["work"] == "ours")
    assert full["encrypt"].value == pytest.approx(0.002)
    assert (full["encrypt"].unit, full["encrypt"].security) == ("s", "below-128")
    assert "assumed" in full["encrypt"].notes[0]
    assert (small["log2 N"], small["LUT"].value) == (12, 20_000)
    assert full["LUT"].missing
    others = [each for each in rows if each["work"] != "ours"]
    assert {each["encrypt"].basis for each in others} == {"published"}


def test_only_the_papers_configuration_answers_its_claims():
    narrow = row("synthesis", "fpga", "xilinx-7", core(2**16, 1), lut=9_000)
    full = row("synthesis", "fpga", "xilinx-7", core(2**16), lut=25_000)
    claim = CLAIMS["hardware-lut"]
    assert declared.measure(results(SMALL, narrow), claim, "fpga") is None
    assert declared.measure(results(SMALL, narrow, full), claim, "fpga").value == 25_000


def test_a_microcontroller_is_known_by_the_processor_that_it_declares():
    params = {"ring_degree": 2**16, "limbs": 29, "path": "fastest"}
    traits = {"device": "microcontroller", "processor": "Cortex-M4"}
    both = results(
        row("client", "twin", "plain", params, traits, encrypt_instructions=60),
        row("client", "twin", OURS, params, traits, encrypt_instructions=3),
    )
    assert microcontrollers.saving(both).value == 20
    assert table4.tabulate(both).column("platform", work="twin, plain") == ["Cortex-M4"]


TWIN = row("simulation", "twin", OURS, core(2**16), encrypt_cycles=190_000)


def test_a_second_core_has_rows_and_verdicts_of_its_own():
    both = results(TWIN, SIMULATED)
    for exhibit in (table4, fig10):
        table = exhibit.tabulate(both)
        times = [table.column("encrypt", work=work)[0].value for work in ("ours", "twin")]
        assert times == pytest.approx([0.002, 0.001])
    assert table5.tabulate(both).distinct("core") == ["ours", "twin"]
    assert declared.measure(both, CLAIMS["hardware-encryption"], "twin").value == 190_000


def test_scaled_figures_are_marked_and_the_rest_left_alone():
    table = fig10.tabulate(results(SIMULATED, SMALL))

    def cell(heading, work):
        (found,) = table.column(heading, work=work)
        return pytest.approx(found.value), found.basis

    assert cell("BRAM", "ours") == (24 * 16, "modelled")
    assert cell("encrypt", "ours") == (0.002, "simulated")
    assert cell("encrypt", "paper, Kintex-7") == (0.00378, "published")
    assert cell("encrypt", "[18], N = 2¹⁶") == (0.0169, "published")
    assert cell("encrypt with Boost", "[18], N = 2¹⁶") == (0.0169 / 31, "modelled")
    assert cell("encrypt", "RISE [9], N = 2¹⁴") == (0.0416 * 4 * 2 * 31, "modelled")
    assert cell("area", "RISE [9], N = 2¹⁴") == (0.18 * 4 * 2, "modelled")


def test_the_papers_core_stands_beside_ours_and_captions_give_the_ratios():
    narrow = row("simulation", "fpga", OURS, core(2**16, 1), encrypt_cycles=950_000)
    areas = (row("synthesis", "fpga", "xilinx-7", core(2**16, n), lut=4000 * n) for n in (1, 4))
    found = results(narrow, SIMULATED, *areas)
    table = design_space.tabulate(found)
    assert [cell.value for cell in table.column("LUT, paper", butterflies=4)] == [31421]
    assert table.column("LUT, paper", butterflies=1) == []
    assert "encryption by 2.50 (simulated, below-128), and the LUTs by 4 (" in table.caption
    assert table5.tabulate(found).caption.startswith("In LUTs, our core is 0.500 (simulated, ")
    assert table4.tabulate(found).caption.startswith("An encryption takes 2 ms (simulated, ")
    assert table5.tabulate(results(SMALL)).caption.startswith("Our area is at N = 2^12")


@pytest.mark.parametrize("name", ["table5", "fig10", "fig14", "design_space"])
@pytest.mark.parametrize(
    "rows", [(), (SIMULATED,), (SMALL,), (SIMULATED, SMALL), (TWIN, SIMULATED, SMALL)]
)
def test_an_exhibit_copes_with_absent_cases(name, rows):
    exhibit = importlib.import_module(f"fhe_assay.studies.deflation.exhibits.{name}")
    table = exhibit.tabulate(results(*rows))
    cells = [cell for each in table.rows for cell in each.values() if hasattr(cell, "missing")]
    assert all(cell.notes for cell in cells if cell.missing)
    if hasattr(exhibit, "plot") and not all(cell.missing for cell in cells):
        exhibit.plot(table, figure := Figure(layout="constrained"))
        assert figure.axes
