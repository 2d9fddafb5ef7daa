"""Finding a function's symmetry and tails (§4) from its values."""

from functools import lru_cache

import numpy as np
from numpy.polynomial import Polynomial

from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.problem import Problem, Symmetry, Tails


@lru_cache(maxsize=256)
def reductions(problem: Problem) -> tuple[Symmetry | None, Tails | None]:
    """The problem's symmetry and tails: as given or, for `auto`, as far as it has any."""
    tails = find_tails(problem, problem.probes()) if problem.tails == "auto" else problem.tails
    if problem.symmetry == "auto":
        return find_symmetry(problem, tails), tails
    symmetry = problem.symmetry
    if symmetry is not None:
        gap = _asymmetry(problem, symmetry, tails)
        if gap > problem.grid.step:
            raise ValueError(
                f"function {problem.function!r} does not have the symmetry given ({symmetry}) "
                f"on its fixed-point inputs: the two sides differ by up to {gap:.3g}"
            )
    return symmetry, tails


def find_tails(problem: Problem, x: Reals) -> Tails | None:
    """Constant or straight tails that stay within `tail_error` at the outer ones of `x`."""
    y = problem(x)
    tolerance = problem.tail_error or problem.grid.step / 2
    left, left_count = _tail(x, y, tolerance)
    right, right_count = _tail(x[::-1], y[::-1], tolerance)
    if not 0 < left_count + right_count < len(x) - 1:
        return None
    low = x[left_count - 1] if left_count else problem.domain[0]
    high = x[-right_count] if right_count else problem.domain[1]
    return Tails(interval=(low, high), left=left, right=right)


def _tail(x: Reals, y: Reals, tolerance: float) -> tuple[tuple[float, ...], int]:
    """A polynomial for the first points, and how many it covers; none if under a sixteenth."""
    outer = max(len(x) // 64, 1)
    gradient = (y[outer] - y[0]) / (x[outer] - x[0])
    # A round gradient is far cheaper under encryption, so one that will do is preferred.
    for slope in (0.0, round(gradient * 256) / 256, gradient):
        line = Polynomial([y[0] - slope * x[0], slope]).trim()
        misses = np.flatnonzero(np.abs(line(x) - y) > tolerance)
        count = int(misses[0]) if len(misses) else len(x)
        if count > len(x) // 16:
            return tuple(float(c) for c in line.coef), count
    return (0.0,), 0


def find_symmetry(problem: Problem, tails: Tails | None) -> Symmetry | None:
    """A symmetry about zero, the middle, an extreme or the steepest point, to a quarter step."""
    grid, x = problem.grid, problem.probes()
    y = problem(x)
    steepness = np.abs(np.gradient(y, x))
    landmarks = [x[np.argmin(y)], x[np.argmax(y)], x[np.argmax(steepness)]]
    # A landmark is known to one probe's spacing; the true point is usually a round number near it.
    centres = [0.0, sum(problem.domain) / 2]
    centres += [round(point * 2**bits) / 2**bits for bits in (0, 2, 4, 8) for point in landmarks]
    margin = (problem.domain[1] - problem.domain[0]) / 16
    for after_tails in (False, True) if tails else (False,):
        for centre in dict.fromkeys(float(grid.decode(grid.nearest(c))) for c in centres):
            if not x[0] + margin < centre < x[-1] - margin:
                continue
            left, right = _sides(problem, centre, tails if after_tails else None)
            if len(right) < 3 or np.ptp(right) < grid.step:
                continue
            gradient = np.cov(left, right)[0, 1] / np.var(right, ddof=1)
            for constant in (round(gradient), float(gradient)):
                level = 0.0 if constant == 1 else np.mean(left - constant * right) / (1 - constant)
                found = Symmetry(x=centre, y=level, constant=constant, after_tails=after_tails)
                if _asymmetry(problem, found, tails) <= grid.step / 4:
                    return found
    return None


def _sides(problem: Problem, centre: float, tails: Tails | None) -> tuple[Reals, Reals]:
    """The function, less any tails, at each distance to the left and right of a centre."""
    distances = np.abs(problem.probes() - centre)
    distances = distances[distances > 0]
    left, right = (problem.formula(centre + side * distances) for side in (-1, 1))
    if tails:
        left = left - Polynomial(tails.left)(centre - distances)
        right = right - Polynomial(tails.right)(centre + distances)
    defined = np.isfinite(left) & np.isfinite(right)
    return left[defined], right[defined]


def _asymmetry(problem: Problem, symmetry: Symmetry, tails: Tails | None) -> float:
    centre = float(problem.grid.decode(problem.grid.nearest(symmetry.x)))
    left, right = _sides(problem, centre, tails if symmetry.after_tails else None)
    mirrored = symmetry.constant * (right - symmetry.y) + symmetry.y
    return float(np.abs(left - mirrored).max(initial=0))
