"""`operation` in TFHE, of which OpenFHE has the programmable bootstrap and no integers."""

from typing import Any

import numpy as np
import openfhe
from assay_backend import Call, Decline, Runner
from sizes import written_bytes

# The set for gates of four inputs is the one whose noise allows two bits and a bit of padding.
_SET, _PLAIN_MODULUS = "STD128_4", 8
_NO_INTEGERS = "OpenFHE's TFHE has gates and lookups, but no calls for integers"


def setup(opening: Call) -> Runner:
    if "bootstrap" not in opening.request["variants"]:
        raise Decline(_NO_INTEGERS)
    context = openfhe.BinFHEContext()
    context.GenerateBinFHEContext(getattr(openfhe, _SET), openfhe.GINX)
    with opening.timed("keygen"):
        secret = context.KeyGen()
        context.BTKeyGen(secret)
    opening.keys.append({"kind": "claimed", "label": _SET, "claim": "128 bits"})
    opening.metrics["key_bytes"] = _bytes(context.GetBTKey())

    def run(call: Call) -> None:
        if call.variant != "bootstrap":
            raise Decline(_NO_INTEGERS)
        value, q = int(call.array("a")[0]), int(context.Getq())
        # A negacyclic table takes one bootstrap. OpenFHE knows one only if no entry is 0.
        half = np.repeat(call.array("b").astype(int) * q // _PLAIN_MODULUS + 1, q // _PLAIN_MODULUS)
        table = [*half.tolist(), *(q - half).tolist()]
        with call.timed("encrypt"):
            x = context.Encrypt(secret, value, openfhe.FRESH, _PLAIN_MODULUS)
        context.EvalFunc(x, table)
        with call.timed("evaluate"):
            for _ in range(call.args["repeats"]):
                result = context.EvalFunc(x, table)
        with call.timed("decrypt"):
            entry = context.Decrypt(secret, result, _PLAIN_MODULUS)
        call.output("result", [entry])
        call.metrics |= {"upload_bytes": _bytes(x), "download_bytes": _bytes(result)}

    return run


def _bytes(key_or_ciphertext: Any) -> int:
    return written_bytes(
        lambda path: openfhe.SerializeToFile(path, key_or_ciphertext, openfhe.BINARY)
    )
