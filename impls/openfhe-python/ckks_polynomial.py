"""The variant `polynomial`: the harness's Chebyshev series on CKKS (docs/ripple.md)."""

from bisect import bisect_left
from math import log2
from typing import Any

import numpy as np
import openfhe
from assay_backend import Call, Decline, Runner
from ckks_context import ERROR_STDDEV, SPECIAL_PRIME_BITS, enabled_context
from numpy.typing import NDArray
from sizes import relinearisation_key_bytes, serialised_bytes

# The highest degree that EvalChebyshevSeries reaches on [−1, 1] with 0, 1, 2, … levels.
_REACH = (0, 1, 2, 5, 13, 27, 59, 119, 247, 495, 1007, 2031)
# OpenFHE drops leading zeros, and would then evaluate another degree than was planned for.
_LEAST_LEADING_TERM = 2.0**-60
# Version 1.6.1 gives wrong results if a leading term is exactly 1, or becomes so as its division
# doubles it. An irrational factor rules that out.
_SHRINK = 0.5**0.5
# With a first prime of over 56 bits, it would take a second special prime.
_MOST_SCALE_BITS = 53


def setup(_opening: Call) -> Runner:
    loaded: list[Scheme] = []

    def run(request: Call) -> None:
        if request.step == "plan":
            _plan(request)
        elif request.step == "load":
            loaded[:] = [Scheme(request)]
        elif not loaded:
            raise ValueError(f"step '{request.step}' needs a loaded polynomial")
        else:
            loaded[0].answer(request)

    return run


def _plan(request: Call) -> None:
    degree = request.args["degree"]
    if degree > _REACH[-1]:
        raise Decline(f"the degree is {degree}; the limit on OpenFHE is {_REACH[-1]}")
    request.details |= {
        "levels": bisect_left(_REACH, degree),
        "special_bits": SPECIAL_PRIME_BITS,
        "most_scale_bits": _MOST_SCALE_BITS,
    }


class Scheme:
    def __init__(self, load: Call) -> None:
        chain = load.args
        constant, *middle, leading = (load.array("coefficients") * _SHRINK).tolist()
        # OpenFHE halves the constant term.
        self._series = [2 * constant, *middle, leading or _LEAST_LEADING_TERM]
        parameters = openfhe.CCParamsCKKSRNS()
        parameters.SetSecurityLevel(openfhe.SecurityLevel.HEStd_NotSet)
        parameters.SetRingDim(chain["ring_degree"])
        parameters.SetMultiplicativeDepth(chain["levels"])
        parameters.SetScalingTechnique(openfhe.ScalingTechnique.FLEXIBLEAUTO)
        parameters.SetScalingModSize(chain["scale_bits"])
        parameters.SetFirstModSize(chain["first_bits"])
        # With a digit of key switching for each prime, one special prime is enough.
        limbs = chain["levels"] + 1
        parameters.SetNumLargeDigits(limbs)
        with load.timed("keygen"):
            self._context = enabled_context(parameters)
            keys = self._context.KeyGen()
            self._secret = keys.secretKey
            self._context.EvalMultKeyGen(self._secret)
        key_bytes = load.metrics["key_bytes"] = relinearisation_key_bytes(keys)
        degree = self._context.GetRingDimension()
        # The wheel does not tell the special primes, but a key's size shows how many there are.
        special = key_bytes // (2 * limbs * 8 * degree) - limbs
        ordinary = openfhe.SchemeletRLWEMP.GetElementParams(self._secret).GetModulus()
        bits = log2(ordinary) + special * SPECIAL_PRIME_BITS
        load.rlwe_key(degree, bits, error_stddev=ERROR_STDDEV)

    def answer(self, call: Call) -> None:
        call.metrics |= {"upload_bytes": 0, "download_bytes": 0}
        rows = call.array("values")
        if call.step == "run":
            results = [self._apply(self._encrypt(row, call), call) for row in rows]
        elif call.step in ("squared-distance", "dot-product"):
            results = [self._apply(self._add_up(rows, call), call)]
        else:
            raise ValueError(f"step '{call.step}' is unknown")
        call.output("results", np.concatenate(results) / _SHRINK)

    def _encrypt(self, row: NDArray[np.float64], call: Call) -> Any:
        with call.timed("encrypt"):
            plain = self._context.MakeCKKSPackedPlaintext(row.tolist())
            upload = self._context.Encrypt(self._secret, plain)
        call.metrics["upload_bytes"] += serialised_bytes(upload)
        return upload

    def _add_up(self, rows: NDArray[np.float64], call: Call) -> Any:
        """It takes one level, and relinearises only the total."""
        context, total = self._context, None
        squares = call.step == "squared-distance"
        for row, number in zip(rows, call.array("public").tolist(), strict=True):
            upload = self._encrypt(row, call)
            with call.timed("sum"):
                if squares:
                    gap = context.EvalSub(upload, number)
                    term = context.EvalMultNoRelin(gap, gap)
                else:
                    term = context.EvalMult(upload, number)
                total = term if total is None else context.EvalAdd(total, term)
        with call.timed("sum"):
            total = context.Relinearize(total) if squares else total
            return context.EvalAdd(total, float(call.args["constant"]))

    def _apply(self, numbers: Any, call: Call) -> list[float]:
        with call.timed("evaluate"):
            answer = self._context.EvalChebyshevSeries(numbers, self._series, -1.0, 1.0)
        call.metrics["download_bytes"] += serialised_bytes(answer)
        with call.timed("decrypt"):
            return list(self._context.Decrypt(self._secret, answer).GetRealPackedValue())
