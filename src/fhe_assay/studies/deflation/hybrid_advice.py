"""`assay advise upload`: each measured way of hybrid encryption."""

import math
from dataclasses import replace

from fhe_assay.advice.api import Costs, Option, UploadQuestion
from fhe_assay.advice.link import Upload
from fhe_assay.analysis.results import Row
from fhe_assay.studies.deflation.ciphers import CIPHERS, PRODUCT_NOISE_BITS
from fhe_assay.studies.deflation.message import covering_scale
from fhe_assay.studies.deflation.workloads.hybrid import HybridParams

_CALIBRATION = "hybrid.yaml"
_NEEDED = ("encrypt_cpu", "evaluate_cpu", "keygen_cpu", "upload_bytes", "key_bytes")
_NOTE = (
    "With a hybrid way the client rounds each value to 16 bits and holds a symmetric key, and the "
    "server gets integers under BFV or TFHE."
)

_UNPRICED = (
    "Under TFHE each product takes many bootstraps for each value. They are left out of its time, "
    "though those of CKKS are counted."
)


def options(question: UploadQuestion, costs: Costs) -> list[Option]:
    newest = {
        (row.backend, row.variant, row.params["layout"]): row
        for row in costs("hybrid")
        if not row.params["toy"] and all(name in row.result.metrics for name in _NEEDED)
    }
    return [_option(question, row) for row in newest.values()]


def _option(question: UploadQuestion, row: Row) -> Option:
    def measured(name: str) -> float:
        return row.metric(name).value if name in row.result.metrics else 0

    params, count = HybridParams(**row.params), measured("input_count")
    batch, share = params.batch(row.variant), question.values / count
    budget = row.metric("noise_budget_bits")
    further_bytes = CIPHERS[row.variant].further_bytes(question.values, count)
    way = Upload(
        None if budget.missing else params.pasta_ring_degree,
        None if budget.missing else int(budget.value) // PRODUCT_NOISE_BITS,
        error=math.ldexp(covering_scale(question.largest or 1), -15),
        upload_bytes=math.ceil(measured("upload_bytes") + further_bytes),
        key_bytes=round(measured("key_bytes") + measured("cipher_key_bytes")),
        client_seconds=share * measured("encrypt_cpu"),
        server_seconds=measured("evaluate_cpu")
        * math.ceil(question.values / batch)
        / math.ceil(count / batch),
        keygen_seconds=measured("keygen_cpu") + measured("setup_cpu"),
    )
    given = {"layout": params.layout, "count": min(question.values, max(batch, int(count)))}
    experiment = {"workload": "hybrid", "params": given, "rounds": 1}
    option = Option(
        row.variant, row.backend, row.security, {}, experiment, _CALIBRATION, notes=[_NOTE]
    )
    if way.depth is None and question.depth:
        option = replace(option, why=_UNPRICED, notes=[_NOTE, _UNPRICED])
    option = way.completing(option, question)
    sliced = {"layout": params.layout} if params.layout == "sliced" else {}
    return replace(option, facts={**option.facts, **sliced})
