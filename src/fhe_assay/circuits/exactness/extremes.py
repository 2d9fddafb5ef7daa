"""Maxima and minima written with `select`, whose order intervals alone do not show."""

from fhe_assay.circuits.exactness.graph import Node, Op

_ONE = Node(Op.NUMBER, (), (1,))


class Extremes:
    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = nodes
        self._found: dict[tuple[int, bool], set[int]] = {}

    def in_order(self, smaller: int, larger: int) -> bool:
        """Whether one is a minimum and the other a maximum of values that have one in common."""
        return not self._among(smaller, False).isdisjoint(self._among(larger, True))

    def _among(self, number: int, largest: bool) -> set[int]:
        if (number, largest) not in self._found:
            found, waiting = set[int](), [number]
            while waiting:
                if (node := self._bare(waiting.pop())) not in found:
                    found.add(node)
                    waiting += self._candidates(node, largest)
            self._found[number, largest] = found
        return self._found[number, largest]

    def _candidates(self, number: int, largest: bool) -> list[int]:
        """The two values of which a node is the larger, or the smaller; else nothing."""
        op, reads, _ = self._nodes[number]
        if op is not Op.SELECT or self._nodes[reads[0]].op is not Op.IS_NEGATIVE:
            return []
        sides = [self._bare(read) for read in reads[1:]]
        gap = self._nodes[self._nodes[reads[0]].reads[0]]
        # a <= b is written as a − b − 1 < 0.
        if gap.op is Op.SUB and self._nodes[gap.reads[1]] == _ONE:
            gap = self._nodes[gap.reads[0]]
        compared = [self._bare(read) for read in gap.reads] if gap.op is Op.SUB else []
        return sides if compared == (sides[::-1] if largest else sides) else []

    def _bare(self, number: int) -> int:
        while self._nodes[number].op is Op.FIT:
            number = self._nodes[number].reads[0]
        return number
