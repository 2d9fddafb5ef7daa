"""One homomorphic operation on fresh ciphertexts."""

from typing import ClassVar

from fhe_assay.api import Bench, Forecast, Task, Trial, Variant, Workload
from fhe_assay.studies.primitives import costs
from fhe_assay.studies.primitives.parameters import OperationParams
from fhe_assay.studies.primitives.ring import BOOTSTRAP_DEGREE, Ring, ring_of, why_none
from fhe_assay.studies.primitives.sign import sign_for
from fhe_assay.studies.primitives.trial import OperationTrial


class Operation(Workload[OperationParams]):
    summary = "Times one operation, at parameters that are alike on every library."
    Params = OperationParams
    UnitCosts = costs.OperationCosts
    variants: ClassVar = {
        "add": Variant("of two ciphertexts"),
        "multiply": Variant("of two ciphertexts, with relinearisation, and rescaling in CKKS"),
        "multiply-plain": Variant("by an encoded plaintext, without rescaling"),
        "rotate": Variant("by one slot"),
        "dot-product": Variant("of all slots of two ciphertexts, or of four TFHE integers each"),
        "compare": Variant("whether one value of `width` bits is less than another"),
        "bootstrap": Variant("of all CKKS slots, or one programmable bootstrap of TFHE"),
    }

    def skip_reason(self, task: Task[OperationParams], variant: str) -> str | None:
        params = task.params
        if task.traits.scheme not in (None, params.scheme):
            return f"{task.backends[0]} has only the scheme {task.traits.scheme}"
        if params.scheme == "tfhe":
            return "a TFHE ciphertext has no slots to rotate" if variant == "rotate" else None
        ring = ring_of(params)
        if ring is None:
            return why_none(params)
        if params.scheme == "ckks":
            return _ckks_obstacle(params, ring, variant)
        if variant in ("compare", "bootstrap"):
            return f"none of the built-in libraries has a call to {variant} in BFV or BGV"
        return None

    def key_group(self, task: Task[OperationParams], variant: str) -> str:
        return variant if (task.params.scheme, variant) == ("ckks", "bootstrap") else ""

    def forecast(self, task: Task[OperationParams], variant: str) -> Forecast:
        return costs.forecast(
            task.params, variant, task.threads, task.unit_costs(costs.OperationCosts)
        )

    def start(self, task: Task[OperationParams], bench: Bench) -> Trial[OperationParams]:
        return OperationTrial(task, bench)


def _ckks_obstacle(params: OperationParams, ring: Ring, variant: str) -> str | None:
    if variant == "bootstrap" and ring.degree < BOOTSTRAP_DEGREE and not params.insecure:
        return (
            "the smallest stock bootstrap takes 768 bits of modulus, over the limit of 739 at "
            f"2^15, and so ring degree {BOOTSTRAP_DEGREE}; `insecure: true` runs it on a toy ring"
        )
    if variant == "dot-product" and not ring.holds_dot_product:
        return f"at scale_bits {ring.scale_bits}, one prime cannot hold the sum; raise the depth"
    if variant == "compare":
        sign, what = sign_for(params.width), f"comparing values of width {params.width}"
        if sign.levels > ring.depth:
            return f"{what} takes depth {sign.levels}"
        if not sign.bears(ring.noise):
            return f"{what} needs more precision than a scale of {ring.scale_bits} bits gives"
    return None


WORKLOAD = Operation()
