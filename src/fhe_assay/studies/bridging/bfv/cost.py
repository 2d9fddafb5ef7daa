"""The cost model: a scheduled circuit's time is its gates' counts times their unit costs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import log2
from statistics import median
from typing import NamedTuple

from fhe_assay.api import Model
from fhe_assay.circuits.circuit import BINARY, SOURCES, Circuit, Gate, Op, operands
from fhe_assay.studies.bridging.bfv import noise
from fhe_assay.studies.bridging.bfv.ring import Ring

_NOMINAL_COEFFICIENT_SECONDS = 1.5e-9


class LevelledCosts(Model):
    coefficient_seconds: float = _NOMINAL_COEFFICIENT_SECONDS
    """One modular operation on one coefficient of one prime."""

    @property
    def slowdown(self) -> float:
        """The backend's time over `nominal_seconds`."""
        return self.coefficient_seconds / _NOMINAL_COEFFICIENT_SECONDS


class Unit(NamedTuple):
    """All that the time of a gate depends on, within one ring."""

    op: Op
    level: int
    quadratic: bool = False
    """It reads a product that has not been relinearised."""
    square: bool = False


def count_units(circuit: Circuit, ring: Ring) -> Counter[Unit]:
    units: Counter[Unit] = Counter()
    levels = noise.levels(circuit, ring)
    quadratic: list[bool] = []
    for op, a, b in circuit.gates:
        reads = op not in SOURCES and (quadratic[a] or (op in BINARY and quadratic[b]))
        quadratic.append(op is Op.MUL or (reads and op is not Op.RELINEARISE))
        if op not in SOURCES:
            units[Unit(op, levels[a], reads, op is Op.MUL and a == b)] += 1
    return units


def total_seconds(units: Mapping[Unit, int], costs: Mapping[Unit, float]) -> float:
    return sum(count * costs[unit] for unit, count in units.items())


def nominal_seconds(unit: Unit, degree: int) -> float:
    """A rough unit cost on a 3 GHz core. It decides what is run, and is never reported."""
    level, pass_over = unit.level, _NOMINAL_COEFFICIENT_SECONDS * degree
    transform = pass_over * log2(degree)
    match unit.op:
        case Op.MUL:
            return (0.75 if unit.square else 1) * level * (20 * transform + 9 * level * pass_over)
        case Op.RELINEARISE:
            return (level + 1) * (level + 3) * transform
        case Op.MUL_PLAIN:
            return 6 * level * transform
        case Op.SWITCH:
            return 8 * level * pass_over
        case _:
            return 2 * level * pass_over


def peak_bytes(circuit: Circuit, ring: Ring) -> int:
    """A bound on the ciphertexts and keys in memory at once. Inputs are all encrypted first."""
    alive = peak = sum(op in SOURCES for op, _, _ in circuit.gates)
    for gate, spent in zip(circuit.gates, circuit.last_reads(), strict=True):
        alive += bool(operands(gate))
        peak = max(peak, alive)
        alive -= len(spent)
    # The relinearisation key is held twice while its size is taken.
    return (peak + 2 * ring.levels + 16) * ring.ciphertext_bytes(ring.levels, polynomials=3)


@dataclass(frozen=True)
class Calibration:
    """A circuit on two inputs that holds a few gates of each unit, for a backend to time."""

    circuit: Circuit
    samples: dict[Unit, list[int]]

    @classmethod
    def of(cls, units: Mapping[Unit, int], ring: Ring) -> "Calibration":
        gates: list[Gate] = [(Op.INPUT, 0, 0), (Op.INPUT, 0, 1)]
        samples: dict[Unit, list[int]] = defaultdict(list)

        def append(op: Op, a: int, b: int = 0) -> int:
            gates.append((op, a, b))
            return len(gates) - 1

        x, y = 0, 1
        checked = append(Op.ADD, x, y)
        for level in range(ring.levels, min((u.level for u in units), default=ring.levels) - 1, -1):
            if level < ring.levels:
                x, y = append(Op.SWITCH, x), append(Op.SWITCH, y)
            here = [unit for unit in units if unit.level == level]
            product = append(Op.MUL, x, y) if any(unit.quadratic for unit in here) else x
            # Taking turns spreads each unit's samples over time.
            for turn in range(max((_repeats(unit, ring) for unit in here), default=0)):
                for unit in (unit for unit in here if turn < _repeats(unit, ring)):
                    b = x if unit.square else y if unit.op in BINARY else _NUMBERS.get(unit.op, 0)
                    samples[unit].append(append(unit.op, product if unit.quadratic else x, b))
            if level == ring.levels:
                checked = samples.get(Unit(Op.RELINEARISE, level, True), [checked])[-1]
        return cls(Circuit(ring.plain_modulus, gates, [checked]), dict(samples))

    def costs(self, gate_seconds: Iterable[float]) -> dict[Unit, float]:
        seconds = list(gate_seconds)
        return {unit: median(seconds[g] for g in gates) for unit, gates in self.samples.items()}


_NUMBERS = dict.fromkeys((Op.ADD_CONST, Op.CONST_SUB, Op.MUL_CONST), 1)


def _repeats(unit: Unit, ring: Ring) -> int:
    """Three samples of the slowest gates, and up to nine of those that cost little."""
    return max(3, min(9, round(0.1 / nominal_seconds(unit, ring.degree))))
