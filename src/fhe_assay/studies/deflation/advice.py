"""`assay advise upload`: the ways of this study, and the short chain that rivals them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fhe_assay.advice.api import Adviser, Costs, Option, UploadQuestion, calibrated_backend
from fhe_assay.advice.link import Upload
from fhe_assay.analysis.estimate import Estimate
from fhe_assay.analysis.results import Row
from fhe_assay.schema.protocol import RlweKey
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
from fhe_assay.workload.security import modulus_limit

_CALIBRATION = "offload.yaml"
_CHAIN = {"ring_degree", "log_scale", "limbs"}
_RING_DEGREES = tuple(2**power for power in range(12, 17))
_UNBOOTSTRAPPED = ("plain", "deflate")
_NAIVE_LIMBS = 5
_MOST_CHECKED = 4 * PAPER_RING_DEGREE
_SHORT_CHAIN = (
    "With `plain` at a limited depth, the client scales the values into ±1, and a product by any "
    "constant but a small whole number counts towards the depth."
)
_PART_OF_CHAIN = (
    "To a server that can bootstrap, `plain` may send only the limbs that a bootstrap leaves; "
    "its written study always sends the whole chain."
)
_LATER = "The server's time includes the bootstraps of every ciphertext that the depth forces."
_ONE_THREAD = "A faster server, such as one with an accelerator, favours the ways that send less."


def upload(question: UploadQuestion) -> Adviser:
    def price(costs: Costs) -> list[Option]:
        timed = [row for row in costs("offload") if _is_timed(row)]
        short = {row.backend: row for row in timed if row.params.get("limbs")}
        return [
            *_for_any_depth(question, timed),
            *(_at_fewest_limbs(question, row) for row in short.values()),
            *hybrid_advice.options(question, costs),
        ]

    return price


def _for_any_depth(question: UploadQuestion, timed: list[Row]) -> Iterator[Option]:
    """The ways to a server that bootstraps."""
    # Smaller rings are toys, whose times say nothing about the real one.
    full = [row for row in timed if row.params["ring_degree"] == PAPER_RING_DEGREE]
    bootstrapping = {row.case.backends[-1]: row for row in full if row.variant in ONE_LIMB}
    rows = {
        (row.backend, row.variant): row
        for row in full
        if row.case.backends[-1] in bootstrapping and not row.params.get("limbs")
    }
    for row in rows.values():
        server = row.case.backends[-1]
        bootstrap = rows.get((server, "boost"), bootstrapping[server])
        for share, levels in _uploads(row):
            yield _bootstrapped(question, row, _alike(row, rows), bootstrap, share, levels)
    params, known = OffloadParams(), {variant for _, variant in rows}
    for variant in (name for name in WITH_SEEDED if name not in known):
        size = params.ciphertexts(question.values) * _bytes_each(variant)
        way = Upload(params.ring_degree, None, _tolerance(question, params), size, None)
        yield _option(question, calibrated_backend(_CALIBRATION), variant, params, way)


def _alike(row: Row, rows: Mapping[tuple[str, str], Row]) -> Row:
    """One row for all that give a server the same work: two timings would rank them by noise."""
    variant = BOOSTED_DEFLATION if row.variant == SEEDED else row.variant
    return rows.get((row.case.backends[-1], variant)) or rows.get((row.backend, variant), row)


def _uploads(row: Row) -> list[tuple[float, Estimate]]:
    """The shares of the row's limbs that a client may send, with the levels that each leaves."""
    refreshed, limbs = row.metric("levels_after_bootstrap"), row.metric("upload_limbs")
    if row.variant == "deflate":
        return [(1, limbs - 1 - row.metric("encode_levels") - row.metric("decode_levels"))]
    if row.variant == "naive":
        return [(1, refreshed - row.metric("decode_levels"))]
    if row.variant == "plain" and not (share := (refreshed + 1) / limbs).missing:
        return [(share.value, refreshed), (1, limbs - 1)]
    return [(1, refreshed)]


def _bootstrapped(
    question: UploadQuestion, row: Row, served: Row, bootstrap: Row, share: float, levels: Estimate
) -> Option:
    """With the bootstraps within the function, which a chain as long as the depth would spare."""
    refreshed, later = bootstrap.metric("levels_after_bootstrap"), 0
    if not (levels.missing or refreshed.missing) and refreshed.value:
        later = max(0, math.ceil((question.depth - levels.value) / refreshed.value))
    params, each = _chain(row), _serving(served) + later * _serving(bootstrap)
    way = _scaled(question, row, params, share)
    way = replace(way, server_seconds=params.ciphertexts(question.values) * each)
    if row.variant in _UNBOOTSTRAPPED and not (later or levels.missing):
        way = replace(way, depth=round(levels.value))
    else:
        keys = max(own.metric("key_bytes").value for own in (row, bootstrap))
        way = replace(way, key_bytes=round(keys))
    notes = [_ONE_THREAD, *[_PART_OF_CHAIN] * (share < 1), *[_LATER] * bool(later)]
    option = _option(question, row.backend, row.variant, params, way, row, notes)
    limbs = row.metric("upload_limbs") * share
    return option if limbs.missing or row.variant != "plain" else _with_limbs(option, limbs.value)


def _with_limbs(option: Option, limbs: float) -> Option:
    """They alone tell the options of `plain` apart."""
    return replace(option, facts={**option.facts, "limbs": round(limbs)})


def _at_fewest_limbs(question: UploadQuestion, row: Row) -> Option:
    """`plain` with a limb for each product, in the smallest ring that is secure with them."""
    timed, had = _chain(row), row.params["limbs"]
    bits = max(key.modulus_bits for key in row.result.keys if isinstance(key, RlweKey))
    most = {n: had + int((modulus_limit(n) - bits) // timed.log_scale) for n in _RING_DEGREES}
    limbs = max(2, min(question.depth + 1, most[PAPER_RING_DEGREE]))
    fitting = (n for n in _RING_DEGREES if limbs <= most[n] and limbs != had)
    degree = next(fitting, timed.ring_degree)
    params = timed.model_copy(update={"ring_degree": degree, "limbs": limbs})
    growth = degree * limbs / (timed.ring_degree * had)
    # A key holds a ciphertext for each limb, under those and the special prime.
    key_growth = growth * (limbs + 1) / (had + 1)
    way = replace(
        _scaled(question, row, params, growth),
        depth=limbs - 1,
        key_bytes=round(key_growth * row.metric("key_bytes").value),
        keygen_seconds=key_growth * row.metric("keygen_cpu").value,
    )
    scaled = f"The costs of `plain` at {limbs} limbs are scaled by size from {had}."
    notes = [_SHORT_CHAIN, *[scaled] * (limbs != had)]
    return _with_limbs(_option(question, row.backend, row.variant, params, way, row, notes), limbs)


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


def _chain(row: Row) -> OffloadParams:
    return OffloadParams.model_validate({name: row.params.get(name) for name in _CHAIN})


def _serving(row: Row) -> float:
    """Seconds a ciphertext, without the function, which is the user's own in every way."""
    function = row.metric("function_cpu")
    serving = row.metric("evaluate_cpu").value - (0 if function.missing else function.value)
    return serving / row.metric("ciphertexts").value


def _tolerance(question: UploadQuestion, params: OffloadParams) -> float:
    return covering_scale(question.largest or 1) * 2**-params.required_bits


def _scaled(question: UploadQuestion, row: Row, params: OffloadParams, growth: float) -> Upload:
    """The row's costs for the question's values, in ciphertexts `growth` times as large."""
    ciphertexts = growth * params.ciphertexts(question.values)
    share = ciphertexts / row.metric("ciphertexts").value
    return Upload(
        params.ring_degree,
        None,
        _tolerance(question, params),
        upload_bytes=round(share * row.metric("upload_bytes").value),
        key_bytes=round(row.metric("key_bytes").value),
        client_seconds=share * row.metric("encrypt_cpu").value,
        server_seconds=ciphertexts * _serving(row),
        keygen_seconds=row.metric("keygen_cpu").value,
    )


def _option(
    question: UploadQuestion,
    backend: str,
    variant: str,
    params: OffloadParams,
    way: Upload,
    row: Row | None = None,
    notes: Sequence[str] = (),
) -> Option:
    given = params.model_dump(include=_CHAIN, exclude_none=True) | {"polynomial": [0, 1, 0]}
    experiment = {"workload": "offload", **question.experiment(given, _MOST_CHECKED), "rounds": 1}
    if not question.data:
        notes = ["Without --data, the sampled errors assume values within ±1.", *notes]
    option = Option(
        variant, backend, row.security if row else "", {}, experiment, _CALIBRATION, notes=notes
    )
    way = replace(way, error_is_sampled=True, needs_secret_key=variant == SEEDED)
    return way.completing(option, question)


def _bytes_each(variant: str) -> int:
    """Of a ciphertext at 60 bits a prime, which is the most that a prime takes."""
    limbs = _NAIVE_LIMBS if variant == "naive" else PAPER_LIMBS
    polynomials = 1 if variant == SEEDED else 2 if variant in ONE_LIMB else 2 * limbs
    return polynomials * wire.polynomial_bytes(PAPER_RING_DEGREE)
