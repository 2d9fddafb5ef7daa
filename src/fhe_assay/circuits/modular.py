"""SecureMod, the type of native modular arithmetic, and what all secure types have in common."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, NoReturn

from fhe_assay.circuits import conversions
from fhe_assay.circuits.builder import Wire
from fhe_assay.circuits.context import current_tracer, is_tracing
from fhe_assay.circuits.errors import ProgramError
from fhe_assay.circuits.outline import Held, recorded, recorded_operators
from fhe_assay.circuits.plain import Plain


def as_integer(value: object) -> int:
    if not isinstance(value, Integral):
        raise ProgramError(f"secure values combine with integers, not with {type(value).__name__}")
    return int(value)


class Secure:
    """An encrypted value: a program may compute with it, but not look at it."""

    # NumPy scalars then defer to our reflected operators.
    __array_ufunc__ = None
    # Its place in the outline, while one is recorded.
    _step: int

    @property
    def held(self) -> Held:
        return "residue"

    def to_wire(self) -> Wire:
        """The value as one residue."""
        raise NotImplementedError

    def __bool__(self) -> NoReturn:
        raise ProgramError(
            "cannot branch on a secure value (if, while, and, or, not, min, max, sorted); "
            "use select(condition, a, b) and the operators &, | and ~"
        )

    def __index__(self) -> NoReturn:
        raise ProgramError(
            "cannot use a secure value as an index, a count or a Python number; "
            "visit every entry and keep one with (i == key) * entry"
        )

    def __truediv__(self, other: object) -> NoReturn:
        raise ProgramError("secure values are integers: divide bit-level values with //")

    __rtruediv__ = __truediv__


@recorded_operators
class SecureMod(Secure):
    """One ciphertext, holding a residue modulo t. Offers +, −, × and public powers.

    `SecureMod(x)` converts a bit-level value or makes a constant. In a variant without bridging
    it gives a bit-level word instead, so one program serves every variant.
    """

    wire: Wire

    def __new__(cls, value: Any = 0) -> Any:
        return _to_residue(value) if is_tracing() else Plain(as_integer(value))

    @classmethod
    def of(cls, wire: Wire) -> "SecureMod":
        value = object.__new__(cls)
        value.wire = wire
        return value

    def to_wire(self) -> Wire:
        return self.wire

    def __add__(self, other: object) -> "SecureMod":
        return self._with(other, current_tracer().logic.builder.add)

    def __sub__(self, other: object) -> "SecureMod":
        return self._with(other, current_tracer().logic.builder.sub)

    def __rsub__(self, other: object) -> "SecureMod":
        return self._with(other, lambda x, y: current_tracer().logic.builder.sub(y, x))

    def __mul__(self, other: object) -> "SecureMod":
        if isinstance(other, PublicMod):
            return other * self
        return self._with(other, current_tracer().logic.builder.mul)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "SecureMod":
        return 0 - self

    def __pow__(self, exponent: int) -> "SecureMod":
        builder = current_tracer().logic.builder
        return self.of(conversions.power(builder, self.wire, public_exponent(exponent)))

    def _with(self, other: object, operation: Callable[[Wire, Wire], Wire]) -> "SecureMod":
        if isinstance(other, Secure):
            return self.of(operation(self.wire, other.to_wire()))
        return self.of(operation(self.wire, current_tracer().logic.builder.public(_residue(other))))

    def _needs_bits(self, *_: object) -> NoReturn:
        raise ProgramError(
            "a SecureMod offers only +, -, * and **; compare, divide, shift and mask "
            "SecureUint or SecureInt values before converting them"
        )

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _needs_bits
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __abs__ = __invert__ = _needs_bits
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = _needs_bits
    __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = _needs_bits


@recorded_operators
class PublicMod(Secure):
    """An input that differs from slot to slot and that the server holds in the clear."""

    def __init__(self, row: int) -> None:
        self.row = row

    def to_wire(self) -> NoReturn:
        raise ProgramError("a PublicMod input can only be multiplied by a secure value")

    def __mul__(self, other: object) -> SecureMod:
        builder = current_tracer().logic.builder
        return SecureMod.of(builder.mul_plain(SecureMod(other).wire, self.row))

    __rmul__ = __mul__


@recorded("residue")
def _to_residue(value: object) -> Any:
    tracer = current_tracer()
    if not tracer.style.bridged:
        return tracer.stand_in_for_mod(value)
    if isinstance(value, Secure):
        return SecureMod.of(value.to_wire())
    return SecureMod.of(tracer.logic.builder.constant(_residue(value)))


def public_exponent(exponent: object) -> int:
    if not isinstance(exponent, Integral) or int(exponent) < 0:
        raise ProgramError("an exponent must be a public integer, zero or more")
    return int(exponent)


def _residue(value: object) -> int:
    number, t = as_integer(value), current_tracer().logic.builder.plain_modulus
    if abs(number) >= t:
        raise ProgramError(f"{number} does not fit in a SecureMod with plain_modulus {t}")
    return number
