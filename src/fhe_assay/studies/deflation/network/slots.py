"""A network as a server's program on slots: products with diagonals, and rotations.

Tensors are multiplexed as by Lee et al. (ICML 2022): a stride's holes take the added channels. Each
repeats along the row, with a power of two as its period. docs/wire-format.md gives the program.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fhe_assay.studies.deflation.message import Integers, Reals
from fhe_assay.studies.deflation.network.images import COLOURS
from fhe_assay.studies.deflation.network.resnet import Convolution, Network

# Slots out, slots in and weights, which broadcast against each other. A slot of −1 is padding.
Entries = tuple[Integers, Integers, Reals]


@dataclass
class Program:
    layers: list[list[dict[str, Any]]] = field(default_factory=list)
    arrays: dict[str, Reals] = field(default_factory=dict)

    def add_layer(self, out: Integers, bias: Reals) -> None:
        self.arrays[f"bias_{len(self.layers)}"] = repeated(out, bias)
        self.layers.append([])

    def add_term(self, source: int, entries: Iterable[Entries], out: int, into: int) -> None:
        """`out` and `into` are the periods."""
        offsets, diagonals = _diagonals(entries, out, into)
        babies, giants = _split(offsets)
        order = np.argsort(-giants, kind="stable")
        name = f"diagonals_{len(self.layers) - 1}_{len(self.layers[-1])}"
        self.arrays[name] = np.array([np.roll(diagonals[n], giants[n]) for n in order])
        # By Horner's rule, so that few giant steps differ, and few keys are needed.
        after = -np.diff(giants[order], append=0)
        folds = [1 << n for n in range(out.bit_length() - 1, into.bit_length() - 1)]
        steps = {"before": babies[order].tolist(), "after": after.tolist(), "folds": folds}
        self.layers[-1].append({"source": source, **steps})


def places(channels: int, side: int, gap: int = 1) -> Integers:
    """The slot of each channel, row and column, after strides that multiply to `gap`."""
    channel, row, column = np.indices((channels, side, side))
    page, within = np.divmod(channel, gap * gap)
    width = gap * side
    line = page * width + gap * row + within // gap
    slots: Integers = line * width + gap * column + within % gap
    return slots


def period(slots: Integers) -> int:
    return 1 << int(slots.max()).bit_length()


def repeated(slots: Integers, values: Reals, length: int = 0) -> Reals:
    """One period, or as many as fill `length`."""
    row = np.zeros(period(slots))
    row[slots] = values
    return np.resize(row, length or len(row))


def compile_network(network: Network, side: int) -> Program:
    program, tensors = Program(), [places(COLOURS, side)]
    for layer in network.layers:
        own_side = tensors[-1].shape[-1] // layer.terms[0].stride
        out = places(len(layer.bias), own_side, side // own_side)
        program.add_layer(out, layer.bias.reshape(-1, 1, 1))
        for term in layer.terms:
            into = tensors[term.source]
            program.add_term(term.source, _entries(term, out, into), period(out), period(into))
        tensors.append(out)
    out, into = np.arange(len(network.head)), tensors[-1]
    program.add_layer(out, network.head_bias)
    head = out.reshape(-1, 1, 1, 1), into, network.head[..., None, None] / into[0].size
    program.add_term(len(network.layers), [head], period(out), period(into))
    return program


def _entries(term: Convolution, out: Integers, into: Integers) -> Iterable[Entries]:
    padded = np.pad(into, ((0, 0), (1, 1), (1, 1)), constant_values=-1)
    for weights, at in term.taps(into.shape[-1]):
        yield out[:, None], padded[:, *at], weights[..., None, None]


def _diagonals(entries: Iterable[Entries], out: int, into: int) -> tuple[Integers, Reals]:
    """Halevi and Shoup's. A wide matrix has Juvekar et al.'s, whose sums are then folded."""
    flat = ([array.ravel() for array in np.broadcast_arrays(*each)] for each in entries)
    rows, columns, weights = map(np.concatenate, zip(*flat, strict=True))
    kept = (columns >= 0) & (weights != 0)
    rows, columns, weights = rows[kept], columns[kept], weights[kept]
    offset = _centred(columns - rows, min(out, into))
    offsets = np.unique(offset)
    diagonals = np.zeros((len(offsets), max(out, into)))
    slot = rows if out >= into else (columns - offset) % into
    diagonals[np.searchsorted(offsets, offset), slot] = weights
    return offsets, diagonals


def _split(offsets: Integers) -> tuple[Integers, Integers]:
    """Into baby steps and giant steps, at the power of two that needs the fewest of both."""
    babies = min(
        (_centred(offsets, 1 << bits) for bits in range(16)),
        key=lambda babies: len(set(babies)) + len(set(offsets - babies)),
    )
    return babies, offsets - babies


def _centred(values: Integers, modulus: int) -> Integers:
    return (values + modulus // 2) % modulus - modulus // 2
