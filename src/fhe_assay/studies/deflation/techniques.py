"""The rows of Table 3 and one more, and the parameters that all their workloads share."""

from pydantic import Field, field_validator

from fhe_assay.api import Model, Variant

BOOSTED_DEFLATION = "boosted-deflation"
VARIANTS = {
    "plain": Variant("the client encodes, and encrypts at every prime"),
    "deflate": Variant("the server encodes and decodes"),
    "boost": Variant("the client encodes and sends one prime; the server bootstraps as usual"),
    "naive": Variant("both in turn: five primes, which the server encodes and then bootstraps"),
    BOOSTED_DEFLATION: Variant("one prime and no encoding: the server's two transforms cancel"),
}
SEEDED = "seeded"
WITH_SEEDED = VARIANTS | {
    SEEDED: Variant("boosted-deflation under the secret key, with a seed for the second polynomial")
}
CLIENT_ENCODES = ("plain", "boost")
ONE_LIMB = ("boost", BOOSTED_DEFLATION, SEEDED)
ORDINARY_BOOTSTRAP = ("boost", "naive")
PAPER_RING_DEGREE = 2**16
PAPER_LIMBS = 29


class RingParams(Model):
    ring_degree: int = Field(PAPER_RING_DEGREE, ge=2**8, le=2**16)
    log_scale: int = Field(54, ge=30, le=56)
    """log2 Δ."""

    @field_validator("ring_degree")
    @classmethod
    def _power_of_two(cls, degree: int) -> int:
        if degree.bit_count() != 1:
            raise ValueError("it must be a power of two")
        return degree

    @property
    def fraction_bits(self) -> int:
        """Finer than any noise, and coarse enough for a double to hold every value exactly."""
        return min(self.log_scale, 48)

    def ciphertexts(self, values: int) -> int:
        return max(1, -(-values // self.ring_degree))


class LoneClientParams(RingParams):
    limbs: int = Field(PAPER_LIMBS, ge=1, le=60)
    """L + 1: the primes of `plain` and `deflate`."""
    path: str = Field("fastest", pattern=r"^(fastest|portable|avx2|avx512)$")
    """The C client's instruction set."""
