"""`assay advise upload`: the ways of this study, and the short chain that rivals them."""

from dataclasses import replace

from fhe_assay.advice.api import Adviser, Costs, Option, UploadQuestion, calibrated_backend
from fhe_assay.advice.link import Upload
from fhe_assay.analysis.results import Row
from fhe_assay.studies.deflation import hybrid_advice, wire
from fhe_assay.studies.deflation.message import covering_scale
from fhe_assay.studies.deflation.techniques import (
    BOOSTED_DEFLATION,
    ONE_LIMB,
    PAPER_LIMBS,
    PAPER_RING_DEGREE,
    SEEDED,
    WITH_SEEDED,
)
from fhe_assay.studies.deflation.workloads.offload import OffloadParams

_CALIBRATION = "offload.yaml"
_CHAIN = {"ring_degree", "log_scale", "limbs"}
_NAIVE_LIMBS = 5
_MOST_CHECKED = 4 * PAPER_RING_DEGREE
_SHORT_CHAIN = (
    "With `plain` at a limited depth, the client scales the values into ±1, and a product by any "
    "constant but a small whole number counts towards the depth."
)


def upload(question: UploadQuestion) -> Adviser:
    def price(costs: Costs) -> list[Option]:
        timed = [row for row in costs("offload") if _is_timed(row)]
        found = [*_for_any_depth(question, timed), *_short_chains(question, timed)]
        return found + hybrid_advice.options(question, costs)

    return price


def _for_any_depth(question: UploadQuestion, timed: list[Row]) -> list[Option]:
    """The ways to a server that bootstraps."""
    # Smaller rings are toys, whose times say nothing about the real one.
    full = [row for row in timed if row.params["ring_degree"] == PAPER_RING_DEGREE]
    servers = {row.case.backends[-1] for row in full if row.variant in ONE_LIMB}
    rows = {
        (row.backend, row.variant): row
        for row in full
        if row.case.backends[-1] in servers and not row.params.get("limbs")
    }
    found = []
    for (backend, variant), row in rows.items():
        # Both get the same bootstrap, so two timings of it would rank them by noise.
        served = rows.get((backend, BOOSTED_DEFLATION)) if variant == SEEDED else None
        found.append(_option(question, backend, variant, row, served))
    known, server = {variant for _, variant in rows}, calibrated_backend(_CALIBRATION)
    return found + [_option(question, server, name) for name in WITH_SEEDED if name not in known]


def _short_chains(question: UploadQuestion, timed: list[Row]) -> list[Option]:
    """`plain` at a few limbs, which needs no bootstrap and so fits a small ring."""
    rows = {
        (row.backend, row.params["ring_degree"], row.params["limbs"]): row
        for row in timed
        if row.params.get("limbs")
    }
    return [_option(question, row.backend, row.variant, row) for row in rows.values()]


def _is_timed(row: Row) -> bool:
    needed = (
        "encrypt_cpu",
        "evaluate_cpu",
        "keygen_cpu",
        "key_bytes",
        "upload_bytes",
        "ciphertexts",
    )
    return all(name in row.result.metrics for name in needed)


def _server_seconds(row: Row) -> float:
    """For each ciphertext, without the function, which is the user's own in every way."""
    function = row.metric("function_cpu")
    serving = row.metric("evaluate_cpu").value - (0 if function.missing else function.value)
    return serving / row.metric("ciphertexts").value


def _option(
    question: UploadQuestion,
    backend: str,
    variant: str,
    row: Row | None = None,
    served: Row | None = None,
) -> Option:
    """`served` gives the server's time in place of `row`."""
    chain = {name: row.params.get(name) for name in _CHAIN} if row else {}
    params = OffloadParams.model_validate(chain)
    ciphertexts = params.ciphertexts(question.values)
    tolerance = covering_scale(question.largest or 1) * 2**-params.required_bits
    if row is None:
        size = ciphertexts * _bytes_each(variant)
        way = Upload(params.ring_degree, None, tolerance, size, None, error_is_sampled=True)
    else:
        share = ciphertexts / row.metric("ciphertexts").value
        way = Upload(
            params.ring_degree,
            params.limbs - 1 if params.limbs else None,
            tolerance,
            upload_bytes=round(share * row.metric("upload_bytes").value),
            key_bytes=round(row.metric("key_bytes").value),
            client_seconds=share * row.metric("encrypt_cpu").value,
            server_seconds=ciphertexts * _server_seconds(served or row),
            keygen_seconds=row.metric("keygen_cpu").value,
            error_is_sampled=True,
        )
    given = params.model_dump(include=_CHAIN, exclude_none=True) | {"polynomial": [0, 1, 0]}
    experiment = {"workload": "offload", **question.experiment(given, _MOST_CHECKED), "rounds": 1}
    notes = [] if question.data else ["Without --data, the sampled errors assume values within ±1."]
    notes += [_SHORT_CHAIN] if params.limbs else []
    option = Option(
        variant, backend, row.security if row else "", {}, experiment, _CALIBRATION, notes=notes
    )
    return replace(way, needs_secret_key=variant == SEEDED).completing(option, question)


def _bytes_each(variant: str) -> int:
    """Of a ciphertext at 60 bits a prime, which is the most that a prime takes."""
    limbs = _NAIVE_LIMBS if variant == "naive" else PAPER_LIMBS
    polynomials = 1 if variant == SEEDED else 2 if variant in ONE_LIMB else 2 * limbs
    return polynomials * wire.polynomial_bytes(PAPER_RING_DEGREE)
