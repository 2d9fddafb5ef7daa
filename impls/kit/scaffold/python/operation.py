"""The workload `operation`, in cleartext. docs/primitives.md has its contract."""

from assay_backend import Call, Decline, Runner


def setup(opening: Call) -> Runner:
    if opening.params["scheme"] != "ckks":
        raise Decline("only CKKS is written")
    # Make the keys from opening.args["modulus_bits"], and describe them with opening.rlwe_key(...).

    def run(call: Call) -> None:
        # Encrypt these.
        a, b = call.array("a"), call.array("b")
        result = a
        with call.timed("evaluate"):
            for _ in range(call.args["repeats"]):
                result = result + b if call.variant == "add" else a * b
        call.output("result", result)

    return run
