"""SecureUint, SecureInt and SecureBool: integers held as one ciphertext a bit."""

import operator
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar

from fhe_assay.circuits import conversions
from fhe_assay.circuits.builder import ZERO, Wire
from fhe_assay.circuits.context import WordType, current_tracer, current_word, is_tracing
from fhe_assay.circuits.errors import ProgramError
from fhe_assay.circuits.logic import Bits, pairwise
from fhe_assay.circuits.modular import PublicMod, Secure, SecureMod, as_integer, public_exponent
from fhe_assay.circuits.outline import Held, recorded, recorded_operators
from fhe_assay.circuits.plain import Plain, PlainBool
from fhe_assay.circuits.small_counts import MAX_COUNT, SmallCount

_Operator = Callable[[Any, Any], Any]


def _aligned(method: _Operator, reflected: bool = False) -> _Operator:
    """Give a binary operator two operands of one type. SecureMod handles mixed ones itself."""

    @wraps(method)
    def aligned(self: "BitLevel", other: object) -> Any:
        if isinstance(other, SecureMod | PublicMod):
            return NotImplemented
        x, y = align(self, other)
        return method(y, x) if reflected else method(x, y)

    return aligned


def _dividing(method: _Operator) -> _Operator:
    def divide(x: "BitLevel", y: object) -> Any:
        if not isinstance(y, Secure) and y == 0:
            raise ProgramError("division by zero")
        return _aligned(method)(x, y)

    return divide


def _comparison(relation: Callable[[int, int], bool]) -> _Operator:
    def compare(x: "BitLevel", y: object) -> Any:
        if isinstance(x, SecureBool) and isinstance(y, SecureBool):
            return x._compare(y, relation)
        return _aligned(lambda x, y: x._compare(y, relation))(x, y)

    return compare


def _bitwise(gate: str) -> _Operator:
    def apply(x: "BitLevel", y: "BitLevel") -> Any:
        return x.of(list(map(getattr(current_tracer().logic, gate), x.bits, y.bits)))

    def keep_flags(x: "BitLevel", y: object) -> Any:
        if isinstance(x, SecureBool) and isinstance(y, SecureBool | bool):
            return apply(x, SecureBool(y))
        return _aligned(apply)(x, y)

    return keep_flags


@recorded_operators
class BitLevel(Secure):
    """Two's-complement arithmetic that wraps at the width. Division rounds down, as in Python.

    The constructor makes a constant, which must fit, or converts a secure value, which wraps.
    """

    signed: ClassVar[bool]
    bits: Bits
    # What a tuned trace knows in public: the largest pattern the bits can form, a bit without
    # which the value is zero, and the value as a small count.
    _largest: int
    _guard: Wire | None = None
    _count: SmallCount | None = None

    def __new__(cls, value: Any = 0, width: int | None = None) -> Any:
        word = WordType(current_word().width if width is None else width, cls.signed)
        if isinstance(value, Secure) or is_tracing():
            return _cast(value, word.width, word.signed)
        if isinstance(value, Plain):
            return Plain(word.wrap(int(value)))
        return Plain(word.checked(as_integer(value)))

    @classmethod
    def of(cls, bits: Bits, largest: int | None = None) -> Any:
        value = object.__new__(cls)
        if largest is not None and current_tracer().style.tuned:
            bits = [bit if largest >> place else ZERO for place, bit in enumerate(bits)]
        value.bits = bits
        possible = sum(1 << place for place, bit in enumerate(bits) if bit != ZERO)
        value._largest = possible if largest is None else min(possible, largest)
        if possible <= 1 and current_tracer().style.tuned:
            value._count = SmallCount.of_bit(bits[0])
        return value

    @property
    def word(self) -> WordType:
        return WordType(len(self.bits), self.signed)

    @property
    def held(self) -> Held:
        return "flag" if isinstance(self, SecureBool) else self.word

    def to_wire(self) -> Wire:
        tracer = current_tracer()
        builder = tracer.logic.builder
        if builder.plain_modulus < 1 << len(self.bits):
            raise ProgramError(
                f"a {self.word} does not fit in a SecureMod with plain_modulus "
                f"{builder.plain_modulus}; it needs at least {1 << len(self.bits)}"
            )
        if self._count:
            return self._count.apply(self.word.wrap, builder)
        if not self.signed:
            return conversions.horner(builder, self.bits)
        if tracer.style.tuned:
            return conversions.signed_to_mod_by_weight(builder, self.bits)
        return conversions.signed_to_mod(builder, self.bits)

    def __getitem__(self, place: int) -> Any:
        bit, width, usual = self.bits[operator.index(place)], len(self.bits), current_word().width
        # A plain integer has no width, so the reference counts from the end of the program's word.
        if place < 0 and width != usual and not (self.signed and place == -1 and width < usual):
            raise ProgramError(
                f"bits count from the end only at the experiment's width, {usual}; "
                f"for a {self.word}, write [{place + width}]"
            )
        return SecureBool.of([bit])

    def _sign(self) -> Any:
        return SecureBool.of([self.bits[-1]])

    def __add__(self, other: object) -> Any:
        if type(other) is int and other == 1 and self.word.high > 1:
            return self.of(current_tracer().logic.increment(self.bits), self._largest + 1)
        return _aligned(BitLevel._add)(self, other)

    def __mul__(self, other: object) -> Any:
        if isinstance(other, SecureBool):
            return self._masked(other.bits[0])
        return _aligned(BitLevel._multiply)(self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def _add(self, other: "BitLevel") -> Any:
        logic = current_tracer().logic
        builder = logic.builder
        if self._count and other._count and self._largest + other._largest <= MAX_COUNT:
            count = self._count.plus(other._count, builder)
            value = self.of([count.bit(p, builder) for p in range(len(self.bits))], count.largest)
            value._count = count if count.largest == value._largest else None
            return value
        if self._guard and other._guard == logic.not_(self._guard):
            return self.of(list(map(builder.add, self.bits, other.bits)))
        return self.of(logic.add(self.bits, other.bits), self._largest + other._largest)

    def _subtract(self, other: "BitLevel") -> Any:
        return self.of(current_tracer().logic.subtract(self.bits, other.bits))

    def _multiply(self, other: "BitLevel") -> Any:
        bits = current_tracer().logic.multiply(self.bits, other.bits)
        return self.of(bits, self._largest * other._largest)

    def _masked(self, condition: Wire) -> Any:
        tracer = current_tracer()
        masked = self.of([tracer.logic.and_(condition, bit) for bit in self.bits], self._largest)
        masked._guard = condition if tracer.style.tuned else None
        return masked

    def _divmod(self, other: "BitLevel") -> tuple[Any, Any]:
        quotient, remainder = map(
            self.of, current_tracer().logic.divide(abs(self).bits, abs(other).bits)
        )
        if not self.signed:
            return quotient, remainder
        negative = self._sign() ^ other._sign()
        rounds_down = negative & (remainder != 0)
        remainder = self._sign().choose(-remainder, remainder) + rounds_down * other
        return negative.choose(-quotient, quotient) - rounds_down, remainder

    __sub__ = _aligned(_subtract)
    __rsub__ = _aligned(_subtract, reflected=True)
    __divmod__ = _dividing(_divmod)
    __floordiv__ = _dividing(lambda x, y: x._divmod(y)[0])
    __rfloordiv__ = _aligned(operator.floordiv, reflected=True)
    __mod__ = _dividing(lambda x, y: x._divmod(y)[1])
    __rmod__ = _aligned(operator.mod, reflected=True)
    __and__ = __rand__ = _bitwise("and_")
    __or__ = __ror__ = _bitwise("or_")
    __xor__ = __rxor__ = _bitwise("xor")

    def __invert__(self) -> Any:
        return self.of(current_tracer().logic.invert(self.bits))

    def __neg__(self) -> Any:
        logic = current_tracer().logic
        return self.of(logic.increment(logic.invert(self.bits)))

    def __abs__(self) -> Any:
        return self._sign().choose(-self, self) if self.signed else self

    def __pow__(self, exponent: int) -> Any:
        exponent = public_exponent(exponent)
        if exponent == 0:
            return align(self, 1)[1]
        factors = [self] if exponent & 1 else []
        if exponent > 1:
            factors.append((self * self) ** (exponent >> 1))
        return pairwise(factors, operator.mul)

    def __lshift__(self, amount: object) -> Any:
        return self._shift(amount, lambda x, by: [*x._zeros(by), *x.bits][: len(x.bits)])

    def __rshift__(self, amount: object) -> Any:
        return self._shift(amount, lambda x, by: [*x.bits[by:], *[x._filler()] * by])

    __rlshift__ = _aligned(operator.lshift, reflected=True)
    __rrshift__ = _aligned(operator.rshift, reflected=True)

    def _shift(self, amount: object, moved: Callable[["BitLevel", int], Bits]) -> Any:
        value = Word(self) if isinstance(self, SecureBool) else self
        width = len(value.bits)
        if isinstance(amount, BitLevel):
            for place in range(len(amount.bits)):
                shifted = value.of(moved(value, min(1 << place, width)))
                value = amount[place].choose(shifted, value)
            return value
        if as_integer(amount) < 0:
            raise ProgramError(f"cannot shift by {amount}, a negative amount")
        return value.of(moved(value, min(as_integer(amount), width)))

    def _zeros(self, count: int) -> Bits:
        return current_tracer().logic.constant(0, count)

    def _filler(self) -> Wire:
        return self.bits[-1] if self.signed else self._zeros(1)[0]

    def _compare(self, other: "BitLevel", relation: Callable[[int, int], bool]) -> Any:
        logic = current_tracer().logic
        if self._count and all(bit.is_public for bit in other.bits):
            wrap = self.word.wrap
            number = wrap(sum(bit.offset << place for place, bit in enumerate(other.bits)))
            flag = self._count.apply(lambda count: relation(wrap(count), number), logic.builder)
            return SecureBool.of([flag])
        x, y = list(self.bits), list(other.bits)
        if relation in (operator.eq, operator.ne):
            flag = logic.equal(x, y)
        else:
            if self.signed:
                # A set sign bit makes a value smaller, not larger.
                x[-1], y[-1] = y[-1], x[-1]
            swapped = relation in (operator.lt, operator.ge)
            flag = logic.greater(y, x) if swapped else logic.greater(x, y)
        negated = relation in (operator.ne, operator.le, operator.ge)
        return SecureBool.of([logic.not_(flag) if negated else flag])

    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)


class SecureUint(BitLevel):
    """An unsigned integer: `SecureUint(value, width)`, by default as wide as the program's word."""

    signed = False


class SecureInt(BitLevel):
    """A signed integer: `SecureInt(value, width)`, by default as wide as the program's word."""

    signed = True


@recorded_operators
class SecureBool(SecureUint):
    """One encrypted bit. In sums it widens to the other operand, or to the program's word."""

    def __new__(cls, value: Any = False) -> Any:
        if isinstance(value, Secure) or is_tracing():
            return _truth(value)
        return PlainBool(as_integer(value) != 0)

    def choose(self, if_set: BitLevel, otherwise: BitLevel) -> Any:
        """A multiplexer on each bit of two values of one type."""
        mux = current_tracer().logic.mux
        bits = [mux(self.bits[0], x, y) for x, y in zip(if_set.bits, otherwise.bits, strict=True)]
        return if_set.of(bits, max(if_set._largest, otherwise._largest))

    def __mul__(self, other: object) -> Any:
        if isinstance(other, SecureMod | PublicMod):
            return NotImplemented
        return (other if isinstance(other, BitLevel) else Word(other))._masked(self.bits[0])

    __rmul__ = __mul__

    def __rsub__(self, other: object) -> Any:
        return ~self if type(other) is int and other == 1 else other - Word(self)

    def __neg__(self) -> Any:
        return -Word(self)


def Word(value: Any = 0) -> Any:
    """A SecureUint or a SecureInt, as the experiment's `width` and `signed` say."""
    return (SecureInt if current_word().signed else SecureUint)(value)


@recorded("cast")
def _cast(value: object, width: int, signed: bool) -> Any:
    logic, kind = current_tracer().logic, SecureInt if signed else SecureUint
    if isinstance(value, BitLevel):
        return kind.of([*value.bits, *[value._filler()] * width][:width])
    if isinstance(value, Secure):
        return kind.of(conversions.mod_to_bits(logic, value.to_wire(), width, signed))
    return kind.of(logic.constant(WordType(width, signed).checked(as_integer(value)), width))


@recorded("truth")
def _truth(value: object) -> Any:
    if isinstance(value, BitLevel):
        return value if isinstance(value, SecureBool) else value != 0
    if isinstance(value, Secure):
        raise ProgramError("a SecureMod cannot become a SecureBool; compare bit-level values")
    return SecureBool.of(current_tracer().logic.constant(as_integer(value) != 0, 1))


def stand_in_for_mod(value: object) -> Any:
    """What `SecureMod(value)` means in a variant without bridging."""
    if isinstance(value, BitLevel) and len(value.bits) > current_word().width:
        raise ProgramError(
            f"without bridging a SecureMod is a {current_word()}, and a {value.word} does not "
            "fit in it; raise the experiment's width"
        )
    return Word(value)


def align(x: BitLevel, y: object) -> tuple[BitLevel, BitLevel]:
    """Apply the implicit conversions: a constant or a flag takes the other operand's type."""
    if isinstance(x, SecureBool):
        has_type = isinstance(y, BitLevel) and not isinstance(y, SecureBool)
        x = type(y)(x, len(y.bits)) if isinstance(y, BitLevel) and has_type else Word(x)
    if not isinstance(y, BitLevel) or isinstance(y, SecureBool):
        return x, type(x)(y, len(x.bits))
    if x.word != y.word:
        raise ProgramError(
            f"cannot mix {x.word} with {y.word}: widths and signedness must match; "
            f"convert one, as in {type(x).__name__}(value, {len(x.bits)})"
        )
    return x, y
