"""BFV parameters, which OpenFHE derives from a ring degree and a depth."""

from bisect import bisect_left
from collections.abc import Sequence
from math import isqrt
from typing import Any

import openfhe
from assay_backend import Decline

# No 128-bit ring of the sizes asked for goes deeper, even at the least batching modulus.
_DEPTHS = range(1, 32)


def choose(plain_modulus: int, degrees: Sequence[int], depth: int | None) -> tuple[Any, int]:
    """The smallest context for that depth, or else the deepest; and the depth that it allows."""
    least = 2 * min(degrees)
    degrees = [degree for degree in degrees if plain_modulus % (2 * degree) == 1]
    # OpenFHE would abort on a composite one.
    if not degrees or any(plain_modulus % d == 0 for d in range(2, isqrt(plain_modulus) + 1)):
        raise Decline(
            f"plain_modulus {plain_modulus} allows no batching: "
            f"OpenFHE needs a prime that is 1 modulo {least}"
        )
    if depth is not None:
        for degree in degrees:
            if context := _context(plain_modulus, degree, max(1, depth)):
                return context, depth
    degree = degrees[-1]
    deepest = bisect_left(_DEPTHS, True, key=lambda d: not _context(plain_modulus, degree, d))
    if not deepest:
        raise Decline(
            f"OpenFHE has no 128-bit BFV parameters for plain_modulus {plain_modulus} "
            f"at ring_degree {degree}"
        )
    return _context(plain_modulus, degree, deepest), deepest


def _context(plain_modulus: int, degree: int, depth: int) -> Any:
    """None where OpenFHE finds the ring too small for 128 bits."""
    parameters = openfhe.CCParamsBFVRNS()
    parameters.SetPlaintextModulus(plain_modulus)
    parameters.SetRingDim(degree)
    parameters.SetMultiplicativeDepth(depth)
    # Without a special prime, `GetModulus` is the whole modulus.
    parameters.SetKeySwitchTechnique(openfhe.BV)
    try:
        context = openfhe.GenCryptoContext(parameters)
    except RuntimeError as error:
        if "security requirement" not in str(error):
            raise
        return None
    for feature in (openfhe.PKE, openfhe.KEYSWITCH, openfhe.LEVELEDSHE):
        context.Enable(feature)
    return context
