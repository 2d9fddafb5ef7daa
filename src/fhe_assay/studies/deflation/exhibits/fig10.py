"""Figure 10: area against latency beside other accelerators, scaled to the paper's parameters."""

from fhe_assay.exhibits.api import Estimate, Figure, Results, Table, draw_line, least
from fhe_assay.studies.deflation.exhibits import _core
from fhe_assay.studies.deflation.exhibits._hardware_works import PAPER, works
from fhe_assay.studies.deflation.exhibits._panels import Cells, cell, finding

LIMBS = 31
AREAS = {"BRAM": "FPGA: block RAMs", "area": "ASIC: area (mm²)"}
LATENCIES = {"encrypt": f"others at {LIMBS} limbs", "encrypt with Boost": "all at one limb"}
SCALED = "scaled in proportion to the ring degree, the prime's bits and the limbs"


def scaled(estimate: Estimate, factor: float) -> Estimate:
    return estimate if factor == 1 else (estimate * factor).modelled(SCALED)


def _core_row(core: str, results: Results) -> Cells:
    area_degree, area = _core.nearest_to_paper(_core.syntheses(results))
    degree, simulation = _core.nearest_to_paper(_core.simulations(results))
    latency = _core.at_assumed_clock(simulation.metric("encrypt_cycles"))
    ours = scaled(latency, _core.PAPER_RING_DEGREE / degree)
    return {
        "work": core,
        **dict.fromkeys(LATENCIES, ours),
        "BRAM": scaled(area.metric("bram"), _core.PAPER_RING_DEGREE / area_degree),
    }


def tabulate(results: Results) -> Table:
    ours = [_core_row(*core) for core in _core.cores(results).items()]
    rows: list[Cells] = []
    for work in works(results):
        size = _core.PAPER_RING_DEGREE / 2**work.log_n * 60 / work.prime_bits
        limbs = 1 if work.name == PAPER else LIMBS
        own = work.platform if work.name == PAPER else _core.ring_label(work.log_n)
        rows.append(
            {
                "work": f"{work.name}, {own}",
                "encrypt": scaled(work.times()["encrypt"], size * limbs / work.limbs),
                "encrypt with Boost": scaled(work.times()["encrypt"], size / work.limbs),
                **{name: scaled(cell, size) for name, cell in work.area().items() if name in AREAS},
            }
        )
    return Table(
        "Figure 10: comparison with other accelerators",
        _finding(rows)
        + "Area and encryption latency at N = 2^16 and 60-bit primes. All rows but ours come from "
        "the published figures of Table 4; ours is at an assumed clock.",
        ours + rows,
        [
            "The paper gives its scaling only in outline, so this one is ours. It takes the "
            "latency of [18] to be for 31 limbs and every other for one, which overstates the "
            "cost of a work that timed several. ASIC areas are not scaled between processes.",
            "Our ASIC estimate has no clock, so it has no place here.",
        ],
    )


def _finding(published_rows: list[Cells]) -> str:
    """Of latency times block RAMs, since either can be bought with the other."""
    paper, *others = (row for row in published_rows if not cell([row], "BRAM").missing)

    def cost(row: Cells, latency: str) -> Estimate:
        return cell([row], latency) * cell([row], "BRAM")

    return finding(
        "In latency times block RAMs, the best other FPGA design costs {:.2g} times the paper's "
        f"at {LIMBS} limbs, and {{:.2g}} times at one",
        *(least([cost(row, each) for row in others]) / cost(paper, each) for each in LATENCIES),
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_size_inches(7, 6)
    panels = figure.subplots(2, 2, sharex="col", sharey="col")
    for column, (area, area_label) in enumerate(AREAS.items()):
        names = [str(row["work"]) for row in table.rows if area in row]
        for axes, (latency, title) in zip(panels[:, column], LATENCIES.items(), strict=True):
            for work in names:
                (size,), (time,) = (table.column(name, work=work) for name in (area, latency))
                if not size.missing:
                    point = time.modelled(SCALED) if size.basis == "modelled" else time
                    name = f"{work}, at an assumed clock" if time.cases else work
                    style = table.distinct("work").index(work)
                    draw_line(axes, [size.value], [point], name, style, variant=None)
            axes.set(xscale="log", yscale="log", title=title, ylabel="encryption (s)")
        axes.set_xlabel(area_label)
        if axes.lines:
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.25))
