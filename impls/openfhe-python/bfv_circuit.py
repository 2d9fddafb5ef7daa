"""Executes a traced circuit (docs/circuits.md) on batched BFV."""

import time
from enum import IntEnum
from math import log2
from typing import Any

import bfv_context
import numpy as np
from assay_backend import Call, Runner
from numpy.typing import ArrayLike
from sizes import relinearisation_key_bytes, serialised_bytes

FORMAT_VERSION = 1


class Op(IntEnum):
    INPUT, CONSTANT, ADD, SUB, MUL = range(5)
    ADD_CONST, CONST_SUB, MUL_CONST, MUL_PLAIN, RELINEARISE, SWITCH = range(5, 11)


Gate = tuple[Op, int, int]

_SOURCES = (Op.INPUT, Op.CONSTANT)
_WITH_NUMBER = (Op.ADD_CONST, Op.CONST_SUB, Op.MUL_CONST)


def setup(call: Call) -> Runner:
    if call.args["format"] != FORMAT_VERSION:
        raise ValueError(f"unknown circuit format {call.args['format']}")
    degrees = [ring["degree"] for ring in call.args["rings"]]
    context, depth = bfv_context.choose(call.args["plain_modulus"], degrees, call.args["depth"])
    with call.timed("keygen"):
        keys = context.KeyGen()
        context.EvalMultKeyGen(keys.secretKey)
    call.rlwe_key(context.GetRingDimension(), log2(context.GetModulus()), error_stddev=3.19)
    call.metrics["key_bytes"] = serialised_bytes(keys.publicKey) + relinearisation_key_bytes(keys)
    call.details |= {"slots": context.GetRingDimension(), "max_depth": depth}
    return lambda request: Evaluation(context, keys, request).run()


def _operands(gate: Gate) -> tuple[int, ...]:
    op, a, b = gate
    return () if op in _SOURCES else (a, b) if op in (Op.ADD, Op.SUB, Op.MUL) else (a,)


class Evaluation:
    def __init__(self, context: Any, keys: Any, call: Call) -> None:
        self._context, self._keys, self._call = context, keys, call
        self._gates: list[Gate] = [(Op(op), a, b) for op, a, b in call.array("gates").tolist()]
        self._outputs: list[int] = call.array("outputs").tolist()
        self._inputs = call.array("inputs")
        self._wires: dict[int, Any] = {}
        self._unrelinearised: set[int] = set()
        self._plaintexts: dict[tuple[bool, int], Any] = {}

    def run(self) -> None:
        call = self._call
        # Lists cross into C++ slowly. That is the binding's cost, so it is kept out of `evaluate`.
        with call.timed("setup"):
            for op, _, b in self._gates:
                if op in _WITH_NUMBER or op is Op.MUL_PLAIN:
                    self._plaintext(op, b)
        with call.timed("encrypt"):
            for wire, (op, _, b) in enumerate(self._gates):
                if op in _SOURCES:
                    plain = self._encode(self._inputs[b] if op is Op.INPUT else b)
                    self._wires[wire] = self._context.Encrypt(self._keys.publicKey, plain)
        call.metrics["upload_bytes"] = sum(map(serialised_bytes, self._wires.values()))
        with call.timed("evaluate"):
            seconds = self._evaluate()
        results = [self._wires[wire] for wire in self._outputs]
        call.metrics["download_bytes"] = sum(map(serialised_bytes, results))
        with call.timed("decrypt"):
            rows = [
                self._context.Decrypt(x, self._keys.secretKey).GetPackedValue() for x in results
            ]
        call.output("results", np.array(rows) % self._context.GetPlaintextModulus())
        call.output("gate_seconds", seconds)

    def _evaluate(self) -> list[float]:
        last_use = {wire: i for i, gate in enumerate(self._gates) for wire in (i, *_operands(gate))}
        last_use |= dict.fromkeys(self._outputs, len(self._gates))
        seconds = []
        for wire, gate in enumerate(self._gates):
            start = time.process_time()
            if gate[0] not in _SOURCES:
                self._wires[wire] = self._apply(wire, gate)
            seconds.append(time.process_time() - start)
            for spent in {wire, *_operands(gate)}:
                if last_use[spent] == wire:
                    del self._wires[spent]
        return seconds

    def _apply(self, wire: int, gate: Gate) -> Any:
        op, _, b = gate
        context, read = self._context, _operands(gate)
        # An unrelinearised product is in coefficient form. OpenFHE silently gives a wrong sum of
        # one with anything but another such product.
        sums_products = op in (Op.ADD, Op.SUB) and self._unrelinearised.issuperset(read)
        x, *y = (self._wires[w] if sums_products else self._relinearised(w) for w in read)
        if sums_products or op is Op.MUL:
            self._unrelinearised.add(wire)
        match op:
            case Op.ADD:
                return context.EvalAdd(x, *y)
            case Op.SUB:
                return context.EvalSub(x, *y)
            case Op.MUL:
                return context.EvalMultNoRelin(x, *y)
            case Op.ADD_CONST:
                return context.EvalAdd(x, self._plaintext(op, b))
            case Op.CONST_SUB:
                return context.EvalAdd(context.EvalNegate(x), self._plaintext(op, b))
            case Op.MUL_CONST | Op.MUL_PLAIN:
                return context.EvalMult(x, self._plaintext(op, b))
            case _:
                # It has just been relinearised, and OpenFHE sheds primes inside each product.
                return x

    def _relinearised(self, wire: int) -> Any:
        x = self._wires[wire]
        return self._context.Relinearize(x) if wire in self._unrelinearised else x

    def _plaintext(self, op: Op, b: int) -> Any:
        is_row = op is Op.MUL_PLAIN
        if (is_row, b) not in self._plaintexts:
            self._plaintexts[is_row, b] = self._encode(self._inputs[b] if is_row else b)
        return self._plaintexts[is_row, b]

    def _encode(self, columns: ArrayLike) -> Any:
        slots = np.resize(columns, self._context.GetRingDimension())
        return self._context.MakePackedPlaintext(slots.tolist())
