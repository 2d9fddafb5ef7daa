"""The workload `operation`; docs/primitives.md gives its contract."""

import ctypes
from collections.abc import Callable
from typing import Any

import openfhe
import operation_context
import operation_tfhe
from assay_backend import Call, Decline, Runner
from ckks_context import hamming_weight
from numpy.typing import NDArray
from operation_context import LEVEL_BUDGET, PRIME_BITS
from sizes import relinearisation_key_bytes, serialised_bytes, written_bytes

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_ERROR_STDDEV = 3.19
# A bootstrap raises the modulus under a second, lighter key, used at one prime and 66 bits more.
_RAISING_WEIGHT, _RAISING_EXTRA_BITS = 32, 66


def setup(call: Call) -> Runner:
    # OpenFHE frees its temporaries after every call. Keeping that memory in the process spares it
    # page faults, as the pools of SEAL and Lattigo do.
    ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 32 << 20)
    ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 1 << 30)
    return operation_tfhe.setup(call) if call.params["scheme"] == "tfhe" else Operations(call).run


def _idle(x: Any) -> Any:
    return x.GetLevel()


class Operations:
    def __init__(self, call: Call) -> None:
        self._plan = plan = operation_context.choose(call)
        self._context = context = plan.context()
        self._depth, self._sign = call.params["depth"], call.args.get("sign", [])
        self._reals = plan.scheme == "ckks"
        self._slots = plan.degree // 2 if self._reals else plan.degree
        if plan.bootstraps:
            with call.timed("setup"):
                context.EvalBootstrapSetup(LEVEL_BUDGET)
        with call.timed("keygen"):
            self._keys = context.KeyGen()
            context.EvalMultKeyGen(self._keys.secretKey)
            if plan.bootstraps:
                context.EvalBootstrapKeyGen(self._keys.secretKey, self._slots)
        self._report(call)
        self._make_rotation_keys(call)
        call.details["steps"] = ["chain"]

    def _report(self, call: Call) -> None:
        plan, bits = self._plan, operation_context.modulus_bits(self._context)
        switching_key = relinearisation_key_bytes(self._keys)
        primes = 1 + round((bits - plan.bits[0]) / plan.bits[-1])
        # The wheel does not tell the special primes, but a key's size shows how many there are.
        digits = plan.digits or primes
        special = switching_key // (2 * digits * 8 * plan.degree) - primes
        call.metrics |= {
            "modulus_bits": round(bits),
            "primes": primes,
            "special_bits": special * PRIME_BITS,
            "special_primes": special,
            "digits": digits,
            "key_bytes": serialised_bytes(self._keys.publicKey) + switching_key,
        } | ({"scale_bits": plan.bits[-1]} if self._reals else {})
        bits += special * PRIME_BITS
        if bits > call.args["modulus_limit"] + 1:
            raise Decline(f"OpenFHE's nearest primes have {bits:.0f} bits, which is over the limit")
        if not plan.bootstraps:
            call.rlwe_key(plan.degree, bits, error_stddev=_ERROR_STDDEV)
            return
        call.metrics["key_bytes"] += self._rotation_key_bytes()
        sparse = {"secret": "sparse", "error_stddev": _ERROR_STDDEV}
        call.rlwe_key(
            plan.degree, bits, hamming_weight=hamming_weight(self._keys.secretKey), **sparse
        )
        raising = sparse | {
            "label": "key for raising the modulus",
            "hamming_weight": _RAISING_WEIGHT,
        }
        call.rlwe_key(plan.degree, plan.bits[0] + _RAISING_EXTRA_BITS, **raising)

    def _rotation_key_bytes(self) -> int:
        write, tag = self._context.SerializeEvalAutomorphismKey, self._keys.secretKey.GetKeyTag()
        return written_bytes(lambda path: write(path, openfhe.BINARY, tag))

    def _make_rotation_keys(self, call: Call) -> None:
        context, secret, variants = self._context, self._keys.secretKey, call.request["variants"]
        if "dot-product" in variants or "rotate" in variants:
            with call.timed("rotation_keygen"):
                if "dot-product" in variants:
                    context.EvalSumKeyGen(secret)
                context.EvalRotateKeyGen(secret, [1])
            indices = context.GetExistingEvalAutomorphismKeyIndices(secret.GetKeyTag())
            call.metrics["rotation_keys"] = len(indices)
            call.metrics["rotation_key_bytes"] = self._rotation_key_bytes()

    def run(self, call: Call) -> None:
        kind = float if self._reals else int
        first, second = call.array("a").astype(kind), call.array("b").astype(kind)
        with call.timed("encrypt"):
            a = self._encrypt(first)
        call.metrics["upload_bytes"] = serialised_bytes(a)
        if self._plan.bootstraps:
            a = self._context.Compress(a, 2)
        if call.step == "chain":
            result = self._chain(a, self._encrypt(second))
        else:
            result = self._repeat(call, a, second)
        with call.timed("decrypt"):
            plain = self._context.Decrypt(result, self._keys.secretKey)
        read = plain.GetRealPackedValueArray if self._reals else plain.GetPackedValueArray
        call.output("result", read())
        call.metrics["download_bytes"] = serialised_bytes(result)
        call.details["polynomials"] = result.NumberCiphertextElements()
        call.details["levels_used"] = result.GetLevel() - a.GetLevel()

    def _repeat(self, call: Call, a: Any, second: NDArray[Any]) -> Any:
        apply, repeats = self._operation(call.variant, second), range(call.args["repeats"])
        if not self._plan.bootstraps:
            apply(a.Clone())  # Untimed: it warms the caches.
        x = a.Clone()
        with call.timed("evaluate"):
            for _ in repeats:
                result = apply(x)
        # The same loop around a call that does no work, to show what the binding adds.
        with call.timed("binding"):
            for _ in repeats:
                _idle(x)
        return x if result is None else result

    def _operation(self, variant: str, second: NDArray[Any]) -> Callable[[Any], Any]:
        """It returns the result, or None if it works in place."""
        context = self._context
        if variant == "rotate":
            return lambda x: context.EvalRotate(x, 1)
        if variant == "bootstrap":
            return lambda x: context.EvalBootstrap(x)
        if variant == "multiply-plain":
            plain = self._encode(second)
            plain.SetFormat(openfhe.EVALUATION)
            return lambda x: context.EvalMult(x, plain)
        b = self._encrypt(second)
        with_ciphertext: dict[str, Callable[[Any], Any]] = {
            "add": lambda x: context.EvalAddInPlace(x, b),
            "multiply": lambda x: self._multiply(x, b, switches=self._reals),
            "dot-product": lambda x: context.EvalSum(self._multiply(x, b), self._slots),
            "compare": lambda x: self._signs(context.EvalSub(b, x)),
        }
        if variant not in with_ciphertext:
            raise Decline(f"OpenFHE has no call for '{variant}'")
        return with_ciphertext[variant]

    def _multiply(self, x: Any, y: Any, *, switches: bool = True) -> Any:
        product = self._context.EvalMult(x, y)
        if switches and self._plan.scheme != "bfv":
            self._context.ModReduceInPlace(product)
        return product

    def _signs(self, x: Any) -> Any:
        for coefficients in self._sign:
            x = self._rescaled(self._context.EvalChebyshevSeries(x, coefficients, -1, 1))
        return x

    def _rescaled(self, x: Any) -> Any:
        return self._context.Rescale(x) if x.GetNoiseScaleDeg() > 1 else x

    def _chain(self, x: Any, factor: Any) -> Any:
        if self._plan.bootstraps:
            x = self._rescaled(self._context.EvalBootstrap(x))
        for _ in range(self._depth):
            x = self._multiply(x, factor if self._reals else x)
        return x

    def _encode(self, values: NDArray[Any]) -> Any:
        context = self._context
        return (context.MakeCKKSPackedPlaintext if self._reals else context.MakePackedPlaintext)(
            values
        )

    def _encrypt(self, values: NDArray[Any]) -> Any:
        return self._context.Encrypt(self._keys.publicKey, self._encode(values))
