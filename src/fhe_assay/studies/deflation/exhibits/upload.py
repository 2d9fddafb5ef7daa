"""Which way of getting values to a server is done soonest, by their number and the link."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fhe_assay.exhibits.api import Estimate, Figure, Results, Row, Table, add_legend, draw_line
from fhe_assay.studies.deflation.ciphers import PRODUCT_NOISE_BITS
from fhe_assay.studies.deflation.exhibits import _costs, _hybrid
from fhe_assay.studies.deflation.exhibits._panels import Cells
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, SEEDED

COUNTS = (10, 10**3, 10**5, 10**7)
LINKS = tuple(10**power for power in range(9))
"""Bytes a second."""
NEEDS = ("one product", "any depth")


class Way(NamedTuple):
    name: str
    any_depth: bool
    batch: float
    """The values that the server handles at once."""
    client: Estimate
    sent: Estimate
    server: Estimate
    """With `client` and `sent`, for one batch."""
    streams: bool = False
    """The client sends only the values that it has, not whole batches."""

    def seconds(self, values: int, link: float) -> Estimate:
        batches = math.ceil(values / self.batch)
        share = values / self.batch if self.streams else batches
        sending = (self.sent / link).in_unit("s")
        total = (self.client + sending) * share + self.server * batches
        return total.modelled("client, link and server, from measured batches", exactly=True)


def tabulate(results: Results) -> Table:
    ways, rows = list(_ways(results)), []
    for need, values, link in itertools.product(NEEDS, COUNTS, LINKS):
        able = [way for way in ways if way.any_depth or need == NEEDS[0]]
        times = sorted(
            ((way.seconds(values, link), way.name) for way in able), key=lambda t: t[0].value
        )
        row: Cells = {"server needs": need, "values": values, "link (B/s)": link}
        if times:
            row |= {"soonest": times[0][1], "time": times[0][0]}
        if len(times) > 1:
            row |= {"next": times[1][1], "next over soonest": times[1][0] / times[0][0]}
        rows += [row] if times else []
    return Table(
        "The soonest way to upload",
        f"{_finding(rows, ways)}Time until the server holds the values in FHE ciphertexts, for the "
        "way that is done first.",
        rows,
        [
            "Client and server have one thread each. Keys are not counted, and nothing overlaps.",
            "Hybrid ways give exact 16-bit integers, and the others real numbers under CKKS. "
            "`seeded` needs the secret key on the client. `assay advise upload` weighs your case.",
        ],
    )


def _ways(results: Results) -> Iterator[Way]:
    for row in results.select(workload="encrypt", status="ok"):
        count = row.metric("input_count").value
        client, sent = row.metric("total_cpu"), row.metric("total_bytes")
        yield Way(f"{row.variant} (CKKS)", False, count, client, sent, Estimate(0, "s"))
    for variant in ("plain", BOOSTED_DEFLATION, SEEDED):
        if case := _quickest_client(_costs.offloads(results, variant).select(status="ok")):
            batch = case.rows[0].params["ring_degree"]
            client, sent = (_costs.each(case, name) for name in ("encrypt_cpu", "upload_bytes"))
            yield Way(f"{variant} (CKKS)", True, batch, client, sent, _costs.overhead(case))
    for row in _hybrid.cases(results):
        budget = row.metric("noise_budget_bits")
        if budget.missing or budget.value >= PRODUCT_NOISE_BITS:
            yield _hybrid_way(row, any_depth=budget.missing)


def _quickest_client(cases: Results) -> Results:
    largest = cases.select(ring_degree=max(cases.values("ring_degree"), default=0))
    best = min(largest, key=lambda row: row.metric("encrypt_cpu").value, default=None)
    return largest.select(case=best.case_id) if best else largest


def _hybrid_way(row: Row, *, any_depth: bool) -> Way:
    costs = (row.metric(name) for name in ("encrypt_cpu", "upload_bytes", "evaluate_cpu"))
    client, sent, server = costs
    batch = row.metric("input_count").value
    return Way(_hybrid.name(row), any_depth, batch, client, sent, server, streams=True)


def _finding(rows: list[Cells], ways: list[Way]) -> str:
    hybrid = {way.name for way in ways if way.streams}
    if not hybrid:
        return ""
    toy = " (with toy keys)" * any(way.server.security == "toy" for way in ways)
    links = [int(str(row["link (B/s)"])) for row in rows if row["soonest"] in hybrid]
    if not links:
        return f"Hybrid encryption is soonest nowhere on this grid{toy}. "
    return (
        f"Hybrid encryption is soonest only on links of up to {max(links):,} bytes a second{toy}. "
    )


def plot(table: Table, figure: Figure) -> None:
    figure.set_figheight(3.2)
    winners = table.distinct("soonest")
    for axes, need in zip(figure.subplots(1, len(NEEDS), sharey=True), NEEDS, strict=True):
        for style, way in enumerate(winners):
            won = {"server needs": need, "soonest": way}
            places = zip(table.column("values", **won), table.column("time", **won), strict=True)
            # A point stands at its count, and keeps the marks of its time.
            counts = [replace(time, value=count, spread=None) for count, time in places]
            draw_line(axes, table.column("link (B/s)", **won), counts, way, style)
        for line in axes.lines:
            line.set(linestyle="none", markersize=7)
        axes.set(title=f"the server needs {need}", xlabel="link (bytes a second)")
        axes.set(xscale="log", yscale="log")
    figure.axes[0].set(ylabel="values")
    add_legend(figure)
