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
    stream: Row | None = None
    """A hybrid way's case. Its client sends only the values that it has, not whole batches."""

    def seconds(self, values: int, link: float) -> Estimate:
        batches = math.ceil(values / self.batch)
        client, sent = self.client * batches, self.sent * batches
        if self.stream:
            client = self.client * (values / self.batch)
            sent = _hybrid.message_bytes(self.stream, values)
        total = client + (sent / link).in_unit("s") + self.server * batches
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
            "Client and server have one thread each. Keys and a cipher's set-up are not counted, "
            "and nothing overlaps.",
            "For any depth, `plain` sends the limbs that a bootstrap leaves. A Pasta case that has "
            "no noise budget left for a product is left out.",
            "TFHE's own seeded and compact ciphertexts are not measured. For a few values they "
            "are the nearest rival of Kreyvium and AES.",
            "Hybrid ways give exact 16-bit integers, and the others real numbers under CKKS. "
            "`seeded` needs the secret key on the client. `assay advise upload` weighs your case.",
        ],
    )


def _ways(results: Results) -> Iterator[Way]:
    for row in results.select(workload="encrypt", status="ok"):
        count = row.metric("input_count").value
        client, sent = row.metric("total_cpu"), row.metric("total_bytes")
        yield Way(f"{row.variant} (CKKS)", False, count, client, sent, Estimate(0, "s"))
    yield from _ckks_ways(results.select(workload="offload", function="polynomial", status="ok"))
    for row in _hybrid.cases(results):
        budget = row.metric("noise_budget_bits")
        if budget.missing or budget.value >= PRODUCT_NOISE_BITS:
            yield _hybrid_way(row, any_depth=budget.missing)


def _ckks_ways(cases: Results) -> Iterator[Way]:
    whole_chain = cases.select(limbs=None)
    if fewest := _quickest_client(replace(cases, rows=[r for r in cases if r.params["limbs"]])):
        yield _ckks_way(fewest, "plain, fewest limbs", any_depth=False)
    if case := _quickest_client(whole_chain.select(variant="plain")):
        way = _ckks_way(case, "plain")
        kept = (case.metric("levels_after_bootstrap") + 1) / case.metric("upload_limbs")
        share = 1 if kept.missing else kept.value
        yield way._replace(client=way.client * share, sent=way.sent * share)
    for variant in (BOOSTED_DEFLATION, SEEDED):
        if case := _quickest_client(whole_chain.select(variant=variant)):
            # Both get the same bootstrap, so two timings of it would rank them by noise.
            same = whole_chain.select(ring_degree=case.rows[0].params["ring_degree"])
            served = _costs.largest(same.select(variant=BOOSTED_DEFLATION)) or case
            yield _ckks_way(case, variant)._replace(server=_costs.overhead(served))


def _ckks_way(case: Results, name: str, *, any_depth: bool = True) -> Way:
    client, sent = (_costs.each(case, metric) for metric in ("encrypt_cpu", "upload_bytes"))
    batch = case.rows[0].params["ring_degree"]
    return Way(f"{name} (CKKS)", any_depth, batch, client, sent, _costs.overhead(case))


def _quickest_client(cases: Results) -> Results:
    largest = cases.select(ring_degree=max(cases.values("ring_degree"), default=0))
    best = min(largest, key=lambda row: row.metric("encrypt_cpu").value, default=None)
    return largest.select(case=best.case_id) if best else largest


def _hybrid_way(row: Row, *, any_depth: bool) -> Way:
    costs = (row.metric(name) for name in ("encrypt_cpu", "upload_bytes", "evaluate_cpu"))
    client, sent, server = costs
    batch = row.metric("input_count").value
    return Way(_hybrid.name(row), any_depth, batch, client, sent, server, row)


def _finding(rows: list[Cells], ways: list[Way]) -> str:
    hybrid = {way.name for way in ways if way.stream}
    if not hybrid:
        return ""
    toy = " (with toy keys)" * any(way.server.security == "toy" for way in ways)
    links = [int(str(row["link (B/s)"])) for row in rows if row["soonest"] in hybrid]
    if not links:
        return f"Hybrid encryption is soonest nowhere on this grid{toy}. "
    fastest = f"{max(links):,} bytes a second"
    return f"On this grid, hybrid encryption is soonest only on links of up to {fastest}{toy}. "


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
