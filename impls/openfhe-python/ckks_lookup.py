"""Ripple's one-lookup tables by CKKS functional bootstrapping, on a ring of values at once.

The client encrypts each input's index as a coefficient. Entries are cut into limbs, all of which
come from one multi-value bootstrap. docs/ripple.md has the steps.
"""

import ckks_context
import numpy as np
import openfhe
from assay_backend import Call, Decline, Runner
from ckks_context import HERMITE_ORDER, LEVEL_BUDGET
from numpy.typing import NDArray
from openfhe import SchemeletRLWEMP as Rlwe
from sizes import relinearisation_key_bytes, serialised_bytes

# The table is a polynomial with a term for each entry, and precision runs out past this.
MOST_INDEX_BITS = 12
LIMB_BITS = 8
# Encrypting at a larger modulus and switching down leaves only the rounding as noise.
_FRESH_MODULUS = 1 << 80
# Fewer rotation keys than OpenFHE's own choice: with that, a secure ring would not fit in 16 GB.
_BABY_STEPS = [8, 8]
# Brings a limb's Hermite coefficients down to about one.
_HERMITE_SCALE = 1 << (LIMB_BITS - 2)
_LEAST_TERM = 2.0**-20


def setup(call: Call) -> Runner:
    table_bits = call.params["table_bits"]
    if table_bits > MOST_INDEX_BITS:
        raise Decline(
            f"the index takes {table_bits} bits; "
            f"the limit on functional bootstrapping is {MOST_INDEX_BITS}"
        )
    # The library has another interface for tables of two entries.
    index_bits = max(table_bits, 2)
    scheme = Scheme(call, ckks_context.choose(index_bits, call.params.get("ring_degree")))
    tables: dict[str, Table] = {}

    def run(request: Call) -> None:
        if request.step == "load":
            tables[request.variant] = Table(request, index_bits)
        elif request.step != "run":
            raise ValueError(f"step '{request.step}' is unknown")
        elif request.variant not in tables:
            raise ValueError(f"no table is loaded for '{request.variant}'")
        else:
            scheme.look_up(tables[request.variant], request)

    return run


class Table:
    def __init__(self, load: Call, index_bits: int) -> None:
        if load.args["reduction"]:
            raise Decline("symmetry and tails need a comparison, which is not written for CKKS")
        self.low_bits: int = load.args["table"]["low_bits"]
        self.index_bits, self.size = index_bits, 1 << index_bits
        entries = np.resize(load.array("entries"), self.size)
        with load.timed("setup"):
            self.limbs = [
                _interpolate(entries >> place & (1 << LIMB_BITS) - 1)
                for place in range(0, load.args["table"]["output_bits"], LIMB_BITS)
            ]


def _interpolate(limb: NDArray[np.int64]) -> list[complex]:
    entry = limb.tolist().__getitem__
    terms = openfhe.GetHermiteTrigCoefficients(entry, len(limb), HERMITE_ORDER, _HERMITE_SCALE)
    # OpenFHE drops leading zeros, and then fails on a constant limb or on limbs of unequal
    # degree. A last term too small to change a rounded result keeps the degree whole.
    terms += [0j] * (len(limb) - len(terms))
    return [*terms[:-1], terms[-1] if abs(terms[-1]) > _LEAST_TERM else _LEAST_TERM]


class Scheme:
    def __init__(self, call: Call, plan: ckks_context.Plan) -> None:
        self._depth, self._degree = plan.depth, plan.ring_degree
        self._modulus = 1 << plan.prime_bits
        slots = self._slots = self._degree // 2
        with call.timed("keygen"):
            context = self._context = plan.context()
            keys = self._keys = context.KeyGen()
            context.EvalMultKeyGen(keys.secretKey)
        # Before the large keys are made, so that reading these adds nothing to the peak memory.
        one_key = relinearisation_key_bytes(keys)
        plan.report_keys(call, keys.secretKey, one_key)
        with call.timed("keygen"):
            moduli = len(plan.terms), 1 << LIMB_BITS, self._modulus
            context.EvalFBTSetup(
                plan.terms, slots, *moduli, keys.publicKey, _BABY_STEPS, LEVEL_BUDGET
            )
            context.EvalBootstrapKeyGen(keys.secretKey, slots)
        self._ring = Rlwe.GetElementParams(keys.secretKey, self._depth)
        rotations = len(context.GetExistingEvalAutomorphismKeyIndices(keys.secretKey.GetKeyTag()))
        call.metrics |= {"key_bytes": (1 + rotations) * one_key, "slots": self._degree}

    def look_up(self, table: Table, call: Call) -> None:
        indices = call.array("codes") >> table.low_bits
        call.metrics |= {"upload_bytes": 0, "download_bytes": 0}
        batches = np.split(indices, range(self._degree, len(indices), self._degree))
        call.output("results", np.concatenate([self._batch(table, b, call) for b in batches]))

    def _batch(self, table: Table, indices: NDArray[np.int64], call: Call) -> NDArray[np.int64]:
        context, keys, ring = self._context, self._keys, self._ring
        with call.timed("encrypt"):
            values = np.resize(indices, self._degree).tolist()
            fresh = Rlwe.EncryptCoeff(values, _FRESH_MODULUS, table.size, keys.secretKey, ring)
            Rlwe.ModSwitch(fresh, self._modulus, _FRESH_MODULUS)
            upload = Rlwe.ConvertRLWEToCKKS(
                context, fresh, keys.publicKey, self._modulus, self._slots, self._depth
            )
        with call.timed("evaluate"):
            powers = context.EvalMVBPrecompute(
                upload, table.limbs[0], table.index_bits, ring.GetModulus(), HERMITE_ORDER
            )
            answers = [
                context.EvalMVB(powers, limb, table.index_bits, _HERMITE_SCALE, 0, HERMITE_ORDER)
                for limb in table.limbs
            ]
        call.metrics["upload_bytes"] += serialised_bytes(upload)
        call.metrics["download_bytes"] += sum(map(serialised_bytes, answers))
        results = np.zeros(self._degree, dtype=np.int64)
        with call.timed("decrypt"):
            for answer in reversed(answers):
                parts = Rlwe.ConvertCKKSToRLWE(answer, self._modulus)
                limb = Rlwe.DecryptCoeff(
                    parts,
                    self._modulus,
                    1 << LIMB_BITS,
                    keys.secretKey,
                    ring,
                    self._slots,
                    self._degree,
                )
                results = results << LIMB_BITS | np.array(limb) % (1 << LIMB_BITS)
        return results[: len(indices)]
