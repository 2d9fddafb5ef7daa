"""OpenFHE's nearest parameters to those that the workload `operation` asks for."""

from dataclasses import dataclass
from math import ceil, log2
from typing import Any

import openfhe
from assay_backend import Call, Decline

PRIME_BITS = 60
"""Of each special prime, and the most of any other."""
LEVEL_BUDGET = [3, 3]
# A bootstrap's levels have the size of all others. It is made for 59 bits, and loses one of
# precision with each that it lacks.
_LEAST_BOOTSTRAP_SCALE = 50


@dataclass(frozen=True)
class Plan:
    scheme: str
    degree: int
    bits: list[int]
    """The size of each prime of a fresh ciphertext."""
    digits: int
    """Of hybrid key switching; 0 for one a prime, with no special prime."""
    plain_modulus: int
    bootstraps: bool

    def context(self) -> Any:
        try:
            if self.scheme == "bfv":
                context = self._bfv_context()
            else:
                context = openfhe.GenCryptoContext(self._levelled_parameters())
        except RuntimeError as error:
            raise Decline(f"OpenFHE refuses the parameters: {error}") from None
        features = ["PKE", "KEYSWITCH", "LEVELEDSHE", "ADVANCEDSHE"] + ["FHE"] * self.bootstraps
        for feature in features:
            context.Enable(getattr(openfhe.PKESchemeFeature, feature))
        return context

    def _parameters(self) -> Any:
        parameters = getattr(openfhe, f"CCParams{self.scheme.upper()}RNS")()
        # The harness judges the keys that are reported.
        parameters.SetSecurityLevel(openfhe.HEStd_NotSet)
        parameters.SetRingDim(self.degree)
        parameters.SetScalingModSize(self.bits[-1])
        parameters.SetKeySwitchTechnique(openfhe.HYBRID if self.digits else openfhe.BV)
        parameters.SetNumLargeDigits(self.digits)
        if self.plain_modulus:
            parameters.SetPlaintextModulus(self.plain_modulus)
        return parameters

    def _levelled_parameters(self) -> Any:
        parameters = self._parameters()
        # The fastest mode, and the only one that rescales when told to. The default adds a prime.
        parameters.SetScalingTechnique(openfhe.FIXEDMANUAL)
        parameters.SetMultiplicativeDepth(len(self.bits) - 1)
        parameters.SetFirstModSize(self.bits[0])
        if self.scheme == "ckks":
            # As in the other libraries. Decoding real numbers would add noise on purpose.
            parameters.SetCKKSDataType(openfhe.COMPLEX)
        if self.bootstraps:
            parameters.SetSecretKeyDist(openfhe.SPARSE_ENCAPSULATED)
        return parameters

    def _bfv_context(self) -> Any:
        """BFV takes a depth, not a modulus: raise it until there are enough primes."""
        parameters = self._parameters()
        most_bits_a_level = log2(8 * self.plain_modulus * self.degree)
        depth = max(1, int(sum(self.bits[1:]) / most_bits_a_level) - 1)
        while True:
            parameters.SetMultiplicativeDepth(depth)
            parameters.SetNumLargeDigits(min(1, self.digits))  # More may not divide a short chain.
            if modulus_bits(openfhe.GenCryptoContext(parameters)) > sum(self.bits[1:]):
                parameters.SetNumLargeDigits(self.digits)
                return openfhe.GenCryptoContext(parameters)
            depth += 1


def modulus_bits(context: Any) -> float:
    return log2(context.GetElementParams().GetModulus())


def choose(call: Call) -> Plan:
    scheme, degree, t = (
        call.params["scheme"],
        call.params["ring_degree"],
        call.args["plain_modulus"],
    )
    bootstraps, chains = "bootstrap" in call.request["variants"], _chains(call)
    for bits in chains:
        if digits := _digits(call, bits):
            return Plan(scheme, degree, bits, digits, t, bootstraps)
    if scheme == "bfv" and not call.params["digits"]:
        # With no special prime a key switch is noisier by a prime, which one more makes up for.
        return Plan(scheme, degree, [*bits, bits[-1]], 0, t, bootstraps)
    raise Decline(
        f"OpenFHE's {sum(bits)} bits of modulus leave too little of the limit of "
        f"{call.args['modulus_limit']} for its special primes, of {PRIME_BITS} bits each; "
        "take a larger ring, less depth or more `digits`"
    )


def _chains(call: Call) -> list[list[int]]:
    """The nearest to the one asked for, the best first."""
    bits, depth = call.args["modulus_bits"], call.params["depth"]
    if "bootstrap" in call.request["variants"]:
        own = openfhe.CryptoContext.GetBootstrapDepth(LEVEL_BUDGET, openfhe.SPARSE_ENCAPSULATED)
        scales = range(PRIME_BITS - 1, max(bits[-1], _LEAST_BOOTSTRAP_SCALE) - 1, -1)
        # It starts from two primes, so one level more must be left after it.
        return [[scale + 1] + [scale] * (own + depth + 1) for scale in scales]
    if call.params["scheme"] == "bgv":
        # Each prime must be 1 modulo 2nt, and such primes lie some 28nt apart.
        least = ceil(log2(64 * depth * call.params["ring_degree"] * call.args["plain_modulus"]))
        return [[max(bits[0], least + 1)] + [max(bits[-1], least)] * depth]
    return [bits]


def _digits(call: Call, bits: list[int]) -> int:
    """The count that switches keys most cheaply within the limit; 0 if none fits."""
    primes, limit, wanted = len(bits), call.args["modulus_limit"], call.params["digits"]
    costs = {}
    for most_in_digit in [ceil(primes / wanted)] if wanted else range(1, primes + 1):
        digits = ceil(primes / most_in_digit)
        in_digit = ceil(primes / digits)
        # OpenFHE covers a digit and four bits more. CKKS's primes may pass their powers of two.
        special = ceil((sum(bits[:in_digit]) + 4 + (call.params["scheme"] == "ckks")) / PRIME_BITS)
        if sum(bits) + special * PRIME_BITS <= limit and digits <= call.args.get(
            "most_digits", primes
        ):
            whole = primes + special
            transforms = (digits + 2) * whole * log2(call.params["ring_degree"]) / 2
            conversions = primes * (whole - in_digit) + 2 * special * primes
            costs[digits] = transforms + conversions + 2 * digits * whole
    return min(costs, key=costs.__getitem__, default=0)
