"""Measured cases of hybrid encryption, as unit costs for the other exhibits."""

import math

from fhe_assay.exhibits.api import Estimate, Results, Row
from fhe_assay.studies.deflation.ciphers import CIPHERS

VALUE_BYTES = 2


def cases(results: Results) -> Results:
    return results.select(workload="hybrid", status="ok")


def name(row: Row) -> str:
    """With the scheme that the server's ciphertexts are in."""
    sliced = ", sliced" * (row.params["layout"] == "sliced")
    return f"{row.variant}{sliced} ({str(row.details.get('scheme', '?')).upper()})"


def per_value(row: Row, metric: str) -> Estimate:
    return row.metric(metric) / row.metric("input_count")


def message_bytes(row: Row, values: float) -> Estimate:
    further = CIPHERS[row.variant].further_bytes(values, row.metric("input_count").value)
    return (row.metric("upload_bytes") + further).modelled("a measured message, lengthened")


def server_seconds(row: Row, values: float) -> Estimate:
    """A part of a batch costs the server as much as a whole one."""
    batches = math.ceil(values / row.metric("input_count").value)
    return (row.metric("evaluate_cpu") * batches).modelled(
        "batches times a measured one", exactly=True
    )
