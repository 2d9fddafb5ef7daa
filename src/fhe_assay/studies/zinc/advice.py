"""`assay advise upload`: each way to encrypt the values for a server that does not bootstrap."""

import math
from collections.abc import Iterator

from fhe_assay.advice.api import Adviser, Costs, Option, UploadQuestion, advised_backends
from fhe_assay.advice.link import Upload
from fhe_assay.analysis.results import Row
from fhe_assay.api import InputError, RlweKey, Task, judge_keys
from fhe_assay.studies.zinc.inputs import Inputs
from fhe_assay.studies.zinc.parameters import PACKED, Encoding, EncryptParams
from fhe_assay.studies.zinc.workloads.encrypt import WORKLOAD
from fhe_assay.workload.security import UNSAFE

_RING_DEGREES = (4096, 8192, 16384, 32768)
_CALIBRATION = "encrypt.yaml"
_SEEDED = ("symmetric",)
_SECRET_KEY = ("symmetric", "tuned-symmetric")
# Encoding in doubles costs the last few of their 53 bits.
_ROUNDING = 2.0**-46
_MOST_CHECKED = 1 << 20
_SAMPLE = 16


def upload(question: UploadQuestion) -> Adviser:
    return lambda costs: list(_options(question, costs))


def _options(question: UploadQuestion, costs: Costs) -> Iterator[Option]:
    """For each backend and variant, the ring that serves best."""
    rows = {
        (row.backend, row.variant, row.params["ring_degree"]): row
        for row in costs("encrypt")
        if row.params["scheme"] == "ckks"
        and row.params["modulus_bits"] is None
        and "ciphertext_bytes" in row.result.metrics
    }
    backends = advised_backends(_CALIBRATION, rows.values())
    ways = [(backend, variant) for backend in backends for variant in WORKLOAD.variants]
    for backend, variant in dict.fromkeys(ways + [key[:2] for key in rows]):
        timed = [row for key, row in rows.items() if key[:2] == (backend, variant)]
        rings = (
            _option(question, backend, variant, degree, _nearest(timed, degree))
            for degree in _RING_DEGREES
        )
        if best := min(filter(None, rings), key=_preference, default=None):
            yield best


def _nearest(timed: list[Row], degree: int) -> Row | None:
    return min(
        timed, key=lambda row: abs(math.log2(row.params["ring_degree"] / degree)), default=None
    )


def _preference(option: Option) -> tuple[object, ...]:
    return option.shortfall, option.seconds or math.inf, option.facts["upload_bytes"]


def _option(
    question: UploadQuestion, backend: str, variant: str, degree: int, row: Row | None
) -> Option | None:
    """None where the ring cannot hold the values. `row` may be of another ring."""
    params = EncryptParams(ring_degree=degree)
    try:
        encoding, largest = _encoding(question, params, variant)
    except InputError:
        return None
    ciphertexts = -(-question.values // params.slots) if variant in PACKED else question.values
    primes = len(params.prime_bits)
    size = params.ciphertext_bytes / (2 if variant in _SEEDED else 1)
    timed_degree = row.params["ring_degree"] if row else degree
    growth = params.ciphertext_bytes / EncryptParams(ring_degree=timed_degree).ciphertext_bytes
    if row:
        size = growth * row.metric("ciphertext_bytes").value
    way = Upload(
        degree,
        depth=_depth(encoding, largest),
        # Rache has no pivot for a fraction.
        error=encoding.noise_bound(variant) + largest * _ROUNDING + (variant == "rache"),
        upload_bytes=round(ciphertexts * size),
        # The relinearisation key: a ciphertext under all primes for each prime of the data.
        key_bytes=params.ciphertext_bytes * primes if question.depth else 0,
        client_seconds=ciphertexts * growth * _seconds_a_ciphertext(row) if row else None,
        server_seconds=0.0 if row else None,
        keygen_seconds=growth * _seconds_for_keys(row) if row else None,
        needs_secret_key=variant in _SECRET_KEY,
    )
    security, _ = judge_keys([RlweKey(ring_degree=degree, modulus_bits=sum(params.prime_bits))])
    if variant in WORKLOAD.variants and WORKLOAD.variants[variant].known_break:
        security = "broken"
    given = {"scheme": "ckks", "ring_degree": degree, "sample": _SAMPLE}
    experiment = {"workload": "encrypt", **question.experiment(given, _MOST_CHECKED)}
    verdict = row.security if row and (growth == 1 or row.security in UNSAFE) else security
    assumed = (
        f"Without --data, the error bounds of a limited depth assume values below {largest:g}."
    )
    notes = [] if question.data else [assumed]
    if growth != 1:
        scaled = f"are scaled by size from {timed_degree}"
        notes.append(f"Times on {backend} at ring degree {degree} {scaled}.")
    option = Option(variant, backend, verdict, {}, experiment, _CALIBRATION, notes=notes)
    return way.completing(option, question)


def _encoding(
    question: UploadQuestion, params: EncryptParams, variant: str
) -> tuple[Encoding, float]:
    """With the largest value: that of the data, or else of the workload's generated values."""
    if question.largest is not None:
        return Encoding.fit(params, question.largest, variant == "rache"), question.largest
    encoding = Inputs.of(Task(params, (), (variant,))).encoding
    return encoding, 2.0**encoding.pivots


def _depth(encoding: Encoding, largest: float) -> int:
    """Each product uses up a prime, and what is left must hold a signed value at the scale."""
    params = encoding.params
    scales = (params.data_bits - int(largest).bit_length() - 1) // encoding.scale_bits
    return min(scales - 1, len(params.prime_bits) - 2)


def _seconds(row: Row, name: str) -> float:
    estimate = row.metric(name)
    return 0.0 if estimate.missing else estimate.value


def _seconds_for_keys(row: Row) -> float:
    return _seconds(row, "keygen_cpu") + _seconds(row, "setup_cpu")


def _seconds_a_ciphertext(row: Row) -> float:
    """Records hold times for a value. A pool's offline part is the client's work too."""
    each = _seconds(row, "encrypt_cpu") + _seconds(row, "offline_cpu")
    return each * row.metric("ciphertext_bytes").value / row.metric("upload_bytes").value
