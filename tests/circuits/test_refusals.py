"""A faulty program gets an error that names the cause and the line."""

import numpy as np
import pytest

from fhe_assay.circuits import (
    CircuitTooLargeError,
    Input,
    Program,
    ProgramError,
    SecureInt,
    SecureMod,
    SecureUint,
    Style,
    Word,
    WordType,
)

BYTE = WordType(8)
BRIDGED = Style(bridged=True, tuned=False)


@pytest.mark.parametrize("tuned", [False, True])
@pytest.mark.parametrize(
    ("main", "message"),
    [
        (lambda x: 1 if x > 3 else 0, "cannot branch"),
        (lambda x: max(x, x + 1), "cannot branch"),
        (lambda x: 0 < x < 9, "cannot branch"),
        (lambda x: SecureMod(x) and x, "cannot branch"),
        (lambda x: [1, 2][x], "as an index"),
        (lambda x: x + SecureUint(x, 4), "cannot mix 8-bit SecureUint with 4-bit"),
        (lambda x: x < SecureInt(x), "widths and signedness must match"),
        (lambda x: x + 256, "256 does not fit in 8 bits"),
        (lambda x: x > -1, "-1 does not fit in 8 bits"),
        (lambda x: SecureInt(8, 4), "holds -8 to 7"),
        (lambda x: SecureMod(x) * 70000, "70000 does not fit in a SecureMod"),
        (lambda x: SecureMod(SecureUint(x, 17)), "needs at least 131072"),
        (lambda x: SecureUint(x, 0), "a width must be from 1 to 64"),
        (lambda x: x * 0.5, "not with float"),
        (lambda x: x / 2, "divide bit-level values with //"),
        (lambda x: x // 0, "division by zero"),
        (lambda x: x << -1, "negative amount"),
        (lambda x: x**x, "an exponent must be a public integer"),
        (lambda x: SecureMod(x) > 3, "a SecureMod offers only"),
        (lambda x: x == SecureMod(x), "a SecureMod offers only"),
        (lambda x: Word(SecureMod(x)), "takes 1,572,864 multiplications"),
        (lambda x: x.missing, "AttributeError"),
    ],
)
def test_a_faulty_program(main, message, tuned):
    with pytest.raises(ProgramError, match=rf"test_refusals.py, line \d+: .*{message}"):
        Program(main, {"x": Input()}, BYTE).trace(Style(True, tuned), 65537)


def test_conversion_to_bits_needs_a_prime():
    program = Program(lambda x: Word(x), {"x": Input(SecureMod)}, WordType(7))
    with pytest.raises(ProgramError, match=r"1,792 multiplications.*129 is not prime"):
        program.trace(BRIDGED, 129)


def test_an_endless_program_stops_at_the_gate_limit():
    def endless(x):
        while True:
            x = x * x

    with pytest.raises(CircuitTooLargeError, match="more than 5,000 gates"):
        Program(endless, {"x": Input()}, BYTE).trace(BRIDGED, 65537, max_gates=5000)


def test_an_input_value_must_fit():
    traced = Program(lambda x: x, {"x": Input()}, BYTE).trace(BRIDGED, 65537)
    with pytest.raises(ProgramError, match="300 does not fit in 8 bits"):
        traced.encode({"x": np.array([1, 300])})


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def main(x): return x", "must define the function `inputs`"),
        ("def main(x) return x", "SyntaxError.*line 2"),
        ("raise SystemExit(3)", "line 2: SystemExit"),
        ("main = print\ndef inputs(word): return {}", "must define the function `main`"),
        ("def inputs(word): return [Input()]\ndef main(x): return x", "must return a dict"),
        ("def inputs(word): return {'x': Input(int)}\ndef main(x): return x", "secure type"),
        ("def inputs(word): return {'x': Input(shape=0)}\ndef main(x): return x", "shape"),
        ("def inputs(word): return {'x': Input(shape=10**9)}\ndef main(x): return x", "100,000"),
        ("def inputs(word): return {'x': Input(high=999)}\ndef main(x): return x", "999 does not"),
        ("def inputs(word): return {'x': Input()}\ndef main(y): return y", "argument 'x'"),
        ("def inputs(word): return {'x': Input()}\ndef main(x): pass", "returned no value"),
    ],
)
def test_a_faulty_file(tmp_path, source, message):
    path = tmp_path / "my program.py"
    path.write_text(f"from fhe_assay.circuits import Input\n{source}\n")
    with pytest.raises(ProgramError, match=f"^my program.py.*{message}"):
        Program.load(path, BYTE).trace(BRIDGED, 65537)
