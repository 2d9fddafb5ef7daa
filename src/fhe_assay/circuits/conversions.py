"""The four conversions between bit-level and modular values (§3.2)."""

from math import isqrt

from fhe_assay.circuits.builder import ONE, ZERO, Builder, Wire
from fhe_assay.circuits.errors import ProgramError
from fhe_assay.circuits.logic import Bits, Logic
from fhe_assay.circuits.rewrite import shallowest_first

# In multiplications: about nine hours at the paper's ring degree.
MAX_SEARCH = 100_000


def is_prime(number: int) -> bool:
    return number > 1 and all(number % divisor for divisor in range(2, isqrt(number) + 1))


def horner(builder: Builder, bits: Bits) -> Wire:
    """Listing 5: the unsigned value, in additions alone."""
    value = bits[-1]
    for bit in reversed(bits[:-1]):
        value = builder.add(builder.add(value, value), bit)
    return value


def signed_to_mod(builder: Builder, bits: Bits) -> Wire:
    """Listing 6: the sign bit selects between two readings, with two multiplications."""
    positive = horner(builder, bits)
    negative = builder.add(positive, builder.public(-(1 << len(bits))))
    sign = bits[-1]
    return builder.add(builder.mul(sign, negative), builder.mul(builder.sub(ONE, sign), positive))


def signed_to_mod_by_weight(builder: Builder, bits: Bits) -> Wire:
    """The same value without a multiplication: the sign bit weighs −2^(s−1)."""
    return horner(builder, [*bits[:-1], builder.sub(ZERO, bits[-1])])


def power(builder: Builder, base: Wire, exponent: int) -> Wire:
    """Listing 7's multiplications, ordered so that the depth is ⌈log2 exponent⌉."""
    if exponent == 0:
        return builder.constant(1)
    squares = [base]
    while len(squares) < exponent.bit_length():
        squares.append(builder.mul(squares[-1], squares[-1]))
    factors = [square for place, square in enumerate(squares) if exponent >> place & 1]
    return shallowest_first(builder, factors, builder.mul)


def search_step(logic: Logic, x: Wire, residue: int, width: int, signed: bool) -> Bits:
    """One turn of Listing 8's loop: the bits of `residue` if x equals it, else zeros."""
    builder, t = logic.builder, logic.builder.plain_modulus
    matches = logic.not_(power(builder, builder.sub(x, builder.public(residue)), t - 1))
    # Listing 9 searches twice and mistakes some negative values. Reading the upper half of the
    # residues as negative needs one search, and is right for all of them.
    value = residue - t if signed and residue > t // 2 else residue
    return [logic.and_(matches, bit) for bit in logic.constant(value, width)]


def search_multiplications(plain_modulus: int, width: int) -> int:
    steps = plain_modulus - 1
    return steps * (width + steps.bit_length() + steps.bit_count() - 2)


def mod_to_bits(logic: Logic, x: Wire, width: int, signed: bool) -> Bits:
    """Listing 8: try every residue with Fermat's test. The result wraps at the width."""
    t = logic.builder.plain_modulus
    cost = search_multiplications(t, width)
    if not is_prime(t):
        raise ProgramError(
            f"converting a SecureMod to bits takes {cost:,} multiplications and Fermat's test, "
            f"which needs a prime plain_modulus; {t} is not prime"
        )
    if cost > MAX_SEARCH:
        raise ProgramError(
            f"converting a SecureMod to {width} bits takes {cost:,} multiplications at "
            f"plain_modulus {t}, over the limit of {MAX_SEARCH:,}; "
            "keep the value bit-level until after its last comparison"
        )
    bits = search_step(logic, x, 1, width, signed)
    for residue in range(2, t):
        # At most one step is not zero, so no carry arises.
        step = search_step(logic, x, residue, width, signed)
        bits = [logic.builder.add(a, b) for a, b in zip(bits, step, strict=True)]
    return bits
