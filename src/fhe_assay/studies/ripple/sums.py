"""The linear part of each application (Appendix A): encrypted values against public ones."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.netlist import TRUE, Netlist, Wire


@dataclass(frozen=True)
class Sum(ABC):
    """A constant and a term for each code. `codes` has one row, or one for each of many inputs."""

    step: ClassVar[str]
    codes: Codes
    public: Codes
    input_bits: int
    word_bits: int
    constant: int = 0
    library_operations: bool = False

    @abstractmethod
    def totals(self) -> Codes:
        """The exact result for each row."""

    @abstractmethod
    def scaled(self, factor: float) -> tuple[Reals, Reals]:
        """Real codes and public numbers, whose terms are `factor` times these."""

    @abstractmethod
    def _wires(self, netlist: Netlist, code: list[Wire], public: int) -> Iterator[tuple[Wire, int]]:
        """One term, as wires and their weights."""

    def first(self, count: int) -> Self:
        return replace(self, codes=self.codes[:, :count], public=self.public[:count])

    def on_words(self, word_bits: int) -> Self:
        """As the paper has it: whole words, and the library's operations on them."""
        return replace(self, input_bits=word_bits, word_bits=word_bits, library_operations=True)

    def describe(self) -> dict[str, Any]:
        return {
            "input_bits": self.input_bits,
            "word_bits": self.word_bits,
            "constant": self.constant,
            "library_operations": self.library_operations,
        }

    def circuit(self) -> Netlist:
        """The same sum on Boolean gates, with the public numbers folded in."""
        bits = self.input_bits
        netlist = Netlist(len(self.public) * bits)
        terms = [(TRUE, self.constant)]
        for at, public in enumerate(self.public):
            terms += self._wires(netlist, netlist.inputs[at * bits :][:bits], int(public))
        netlist.outputs = netlist.add(terms, self.word_bits)
        return netlist


class SquaredDistance(Sum):
    step = "squared-distance"

    def totals(self) -> Codes:
        total: Codes = ((self.codes - self.public) ** 2).sum(axis=1) + self.constant
        return total

    def scaled(self, factor: float) -> tuple[Reals, Reals]:
        root = np.float64(factor**0.5)
        return self.codes * root, self.public * root

    def _wires(self, netlist: Netlist, code: list[Wire], public: int) -> Iterator[tuple[Wire, int]]:
        weights = [1 << place for place in range(len(code))]
        gap = netlist.add([*zip(code, weights, strict=True), (TRUE, -public)], len(code) + 1)
        weights.append(-1 << len(code))
        for i, bit in enumerate(gap):
            yield bit, weights[i] ** 2
            for j in range(i):
                yield netlist.both(bit, gap[j]), 2 * weights[i] * weights[j]


class DotProduct(Sum):
    step = "dot-product"

    def totals(self) -> Codes:
        return self.codes @ self.public + self.constant

    def scaled(self, factor: float) -> tuple[Reals, Reals]:
        one = 2.0**self.input_bits
        return self.codes / one, self.public * np.float64(factor * one)

    def _wires(self, netlist: Netlist, code: list[Wire], public: int) -> Iterator[tuple[Wire, int]]:
        return ((bit, public << place) for place, bit in enumerate(code))
