"""The workload `encrypt`, in cleartext. docs/backends.md turns it into a real backend."""

import numpy as np
import operation
from assay_backend import Call, Runner, serve


def setup(opening: Call) -> Runner:
    if opening.request["workload"] == "operation":
        return operation.setup(opening)
    with opening.timed("keygen"):
        # Make the keys from opening.params, and describe them with opening.rlwe_key(...).
        # Raise assay_backend.Decline for parameters that the library lacks.
        pass

    def run(call: Call) -> None:
        values = call.array("values")
        with call.timed("encrypt"):
            ciphertexts = [value.tobytes() for value in values]
        with call.timed("decrypt"):
            decrypted = [np.frombuffer(ciphertext)[0] for ciphertext in ciphertexts]
        call.metrics["upload_bytes"] = sum(map(len, ciphertexts))
        call.output("decrypted", decrypted)

    return run


serve(setup, build="no library")
