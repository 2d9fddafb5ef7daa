"""Comparators, adders and multipliers of logarithmic depth."""

from fhe_assay.circuits.builder import ZERO, Wire
from fhe_assay.circuits.logic import Bits, Logic, pairwise

# Of a run of bit positions: whether it decides the outcome, and whether it defers to lower ones.
_Span = tuple[Wire, Wire]


class ShallowLogic(Logic):
    """Needs a folding builder, which drops the gates that public bits make idle."""

    def and_(self, x: Wire, y: Wire) -> Wire:
        if x == y:
            return x
        return ZERO if x == self.not_(y) else super().and_(x, y)

    def add(self, x: Bits, y: Bits) -> Bits:
        """Sklansky's parallel-prefix adder."""
        spans = [(self.and_(a, b), self.xor(a, b)) for a, b in zip(x, y, strict=True)]
        carries = [ZERO, *(carry for carry, _ in self._prefixes(spans))]
        return [self.xor(differ, carry) for (_, differ), carry in zip(spans, carries, strict=False)]

    def increment(self, x: Bits) -> Bits:
        return self.add(x, self.constant(1, len(x)))

    def equal(self, x: Bits, y: Bits) -> Wire:
        return pairwise([self._same(a, b) for a, b in zip(x, y, strict=True)], self.and_)

    def greater(self, x: Bits, y: Bits) -> Wire:
        spans = [(self.and_(a, self.not_(b)), self.xnor(a, b)) for a, b in zip(x, y, strict=True)]
        return pairwise(spans, self._join)[0]

    def multiply(self, x: Bits, y: Bits) -> Bits:
        """Compress each column of partial products to two bits, shallowest first, then add."""
        rows: list[list[Wire]] = [[], []]
        carries: list[Wire] = []
        for place in range(len(x)):
            partial = [self.and_(x[i], y[place - i]) for i in range(place + 1)]
            column, carries = [bit for bit in partial + carries if bit != ZERO], []
            while len(column) > 2:
                a, b, c, *column = sorted(column, key=self.builder.depth)
                differ = self.xor(a, b)
                column.append(self.xor(differ, c))
                carries.append(self.builder.add(self.and_(a, b), self.and_(differ, c)))
            for row, bit in zip(rows, [*column, ZERO, ZERO], strict=False):
                row.append(bit)
        return self.add(*rows)

    def _same(self, x: Wire, y: Wire) -> Wire:
        if self._binary or x.is_public or y.is_public:
            return self.xnor(x, y)
        # Libraries square faster than they multiply.
        difference = self.builder.sub(x, y)
        return self.not_(self.builder.mul(difference, difference))

    def _join(self, low: _Span, high: _Span) -> _Span:
        # A span cannot both decide and defer, so a sum does the work of an OR.
        return self.builder.add(high[0], self.and_(high[1], low[0])), self.and_(high[1], low[1])

    def _prefixes(self, spans: list[_Span]) -> list[_Span]:
        if len(spans) == 1:
            return spans
        half = 1 << (len(spans) - 1).bit_length() - 1
        low, high = self._prefixes(spans[:half]), self._prefixes(spans[half:])
        return low + [self._join(low[-1], span) for span in high]
