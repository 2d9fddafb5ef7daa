"""`assay advise upload`: each way to send the values to a server that can bootstrap."""

from collections.abc import Mapping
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
_NAIVE_LIMBS = 5
_MOST_CHECKED = 4 * PAPER_RING_DEGREE


def upload(question: UploadQuestion) -> Adviser:
    def price(costs: Costs) -> list[Option]:
        # Smaller rings are toys, whose times say nothing about the real one.
        timed = [
            row
            for row in costs("offload")
            if row.params["ring_degree"] == PAPER_RING_DEGREE and _is_timed(row)
        ]
        # Each way is offered for any depth, so its server must be one that bootstraps.
        servers = {row.case.backends[-1] for row in timed if row.variant in ONE_LIMB}
        rows = {
            (row.backend, row.variant): row
            for row in timed
            if row.case.backends[-1] in servers and not row.params.get("limbs")
        }
        untimed = set(WITH_SEEDED) - {variant for _, variant in rows}
        server = calibrated_backend(_CALIBRATION)
        ways = [*rows, *((server, variant) for variant in WITH_SEEDED if variant in untimed)]
        found = [_option(question, *way, rows) for way in ways]
        return found + hybrid_advice.options(question, costs)

    return price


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
    question: UploadQuestion, backend: str, variant: str, rows: Mapping[tuple[str, str], Row]
) -> Option:
    row = rows.get((backend, variant))
    params = OffloadParams(log_scale=row.params["log_scale"]) if row else OffloadParams()
    ciphertexts = params.ciphertexts(question.values)
    tolerance = covering_scale(question.largest or 1) * 2**-params.required_bits
    if row is None:
        size = ciphertexts * _bytes_each(variant)
        way = Upload(params.ring_degree, None, tolerance, size, None, error_is_sampled=True)
    else:
        share = ciphertexts / row.metric("ciphertexts").value
        # Both get the same bootstrap, so two timings of it would rank them by noise.
        served = rows.get((backend, BOOSTED_DEFLATION), row) if variant == SEEDED else row
        way = Upload(
            params.ring_degree,
            None,
            tolerance,
            upload_bytes=round(share * row.metric("upload_bytes").value),
            key_bytes=round(row.metric("key_bytes").value),
            client_seconds=share * row.metric("encrypt_cpu").value,
            server_seconds=ciphertexts * _server_seconds(served),
            keygen_seconds=row.metric("keygen_cpu").value,
            error_is_sampled=True,
        )
    given = {
        "ring_degree": params.ring_degree,
        "log_scale": params.log_scale,
        "polynomial": [0, 1, 0],
    }
    experiment = {"workload": "offload", **question.experiment(given, _MOST_CHECKED), "rounds": 1}
    notes = [] if question.data else ["Without --data, the sampled errors assume values within ±1."]
    option = Option(
        variant, backend, row.security if row else "", {}, experiment, _CALIBRATION, notes=notes
    )
    return replace(way, needs_secret_key=variant == SEEDED).completing(option, question)


def _bytes_each(variant: str) -> int:
    """Of a ciphertext at 60 bits a prime, which is the most that a prime takes."""
    limbs = _NAIVE_LIMBS if variant == "naive" else PAPER_LIMBS
    polynomials = 1 if variant == SEEDED else 2 if variant in ONE_LIMB else 2 * limbs
    return polynomials * wire.polynomial_bytes(PAPER_RING_DEGREE)
