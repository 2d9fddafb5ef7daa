"""What is shown of a program before any variant of it is advised or measured."""

import hashlib

import numpy as np

from fhe_assay.circuits import CircuitTooLargeError, Program, ProgramError, Style, Traced
from fhe_assay.circuits.builder import MAX_GATES
from fhe_assay.circuits.exactness import Objection, objection
from fhe_assay.circuits.outline import Outline

_COLUMNS = 16

# By the outline's digest and modulus: many cases share a program, and a proof can take a second.
_verdicts: dict[tuple[object, ...], Objection | None] = {}


class Prover:
    """Holds a program's outlines, which its variants share: one with bridging and one without."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._outlines: dict[tuple[bool, int], Outline] = {}
        self._too_large: CircuitTooLargeError | None = None

    def identity(self, plain_modulus: int) -> str:
        """A digest of what the program computes, and on which inputs, in every variant."""
        digests = []
        for bridged in (True, False):
            try:
                digests.append(self._outline(bridged, plain_modulus).digest())
            except CircuitTooLargeError:
                raise
            except ProgramError:
                # The variants that need this outline are refused when they are checked.
                digests.append("")
        return hashlib.sha256(repr(digests).encode()).hexdigest()[:16]

    def require_size(self, style: Style, plain_modulus: int) -> None:
        """Refuse a circuit that is sure to pass the limit, without making its gates."""
        gates = self._outline(style.bridged, plain_modulus).least_gates
        if gates > MAX_GATES and not (style.tuned or style.folded):
            raise CircuitTooLargeError(MAX_GATES)

    def require_exact(self, style: Style, plain_modulus: int) -> None:
        outline = self._outline(style.bridged, plain_modulus)
        key = (outline.digest(), *outline.shapes, outline.word, plain_modulus)
        if key not in _verdicts:
            _verdicts[key] = objection(outline)
        if found := _verdicts[key]:
            raise ProgramError(found.message)

    def _outline(self, bridged: bool, plain_modulus: int) -> Outline:
        if self._too_large:
            raise self._too_large
        if (key := (bridged, plain_modulus)) not in self._outlines:
            try:
                self._outlines[key] = self._program.outline(*key)
            except CircuitTooLargeError as error:
                # Every variant has as many operations, and counting them again takes seconds.
                self._too_large = error
                raise
        return self._outlines[key]


def require_same_function(traced: Traced) -> None:
    """The proof is of the operations traced. Python code may do others on plain integers."""
    program = traced.program
    values = program.draw(np.random.default_rng(0), _COLUMNS)
    if not np.array_equal(traced.evaluate(values), program.expected(values)):
        raise ProgramError(
            "`main` does other operations on plain integers than on secure values; it must not "
            "depend on the types of its arguments, on chance or on its earlier calls"
        )
