"""Approximation coefficients of a signal too long to hold in memory (§2.2).

On a smooth stretch, a coefficient of the first few levels equals the signal at the centre of its
filter. So those levels are sampled, except beside the ends and the singularities, where they are
computed exactly. PyWavelets transforms the remaining levels.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pywt

from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.formulas.formula import Reals

# Signals of up to this many bits are transformed whole.
WHOLE_BITS = 20
# Coefficients on each side of an end or a singularity that are computed exactly, at every level.
_EXACT_REACH = 128
# Intermediate arrays of this length stay in the processor's cache, and need no fresh pages.
_BLOCK = 1 << 13


def blocks(count: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK) for start in range(0, count, _BLOCK))


@dataclass(frozen=True)
class Signal:
    """A function of the positions 0 to count − 1, in output steps. It also takes fractions."""

    at: Callable[[Reals], Reals]
    count: int
    used: range
    singularities: tuple[int, ...] = ()

    @property
    def bits(self) -> int:
        return max(1, (self.count - 1).bit_length())


def approximation(signal: Signal, wavelet: str, levels: int, whole_bits: int = WHOLE_BITS) -> Reals:
    """The coefficients after `levels` levels in symmetric mode, scaled to the signal's own size."""
    kept_levels = 4 if signal.bits - levels <= whole_bits else 1
    sampled = max(0, min(signal.bits - whole_bits, levels - kept_levels))
    taps = np.array(pywt.Wavelet(wavelet).dec_lo) / np.sqrt(2)
    lengths = [signal.count]
    for _ in range(sampled):
        lengths.append(pywt.dwt_coeff_len(lengths[-1], len(taps), "symmetric"))
    coarse = _coefficients(signal, taps, lengths, np.arange(lengths[-1]))
    if levels == sampled:
        return coarse
    # With the filter scaled to sum to one, Haar's means of exact numbers stay exact.
    if wavelet == "haar":
        taps = np.array([0.5, 0.5])
    averaging = pywt.Wavelet(filter_bank=[taps] * 4)
    return np.asarray(pywt.downcoef("a", coarse, averaging, "symmetric", levels - sampled))


def _coefficients(signal: Signal, taps: Reals, lengths: list[int], indices: Codes) -> Reals:
    """The coefficients at `indices` of the level whose length is the last of `lengths`."""
    values = np.empty(len(indices))
    for block in blocks(len(indices)):
        values[block] = _block(signal, taps, lengths, indices[block])
    return values


def _block(signal: Signal, taps: Reals, lengths: list[int], indices: Codes) -> Reals:
    level = len(lengths) - 1
    if level == 0:
        return signal.at(indices.astype(np.float64))
    spacing = 1 << level
    centres = indices * spacing - (taps @ np.arange(len(taps)) - 1) * (spacing - 1)
    rough = np.zeros(len(indices), dtype=bool)
    for point in (0, signal.count, *signal.singularities):
        rough |= np.abs(centres - point) <= _EXACT_REACH * spacing
    if not rough.any():
        return signal.at(centres)
    values = np.empty(len(indices))
    values[~rough] = signal.at(centres[~rough])
    finer = (2 * indices[rough, None] + 1 - np.arange(len(taps))) % (2 * lengths[-2])
    needed, places = np.unique(np.minimum(finer, 2 * lengths[-2] - 1 - finer), return_inverse=True)
    values[rough] = _coefficients(signal, taps, lengths[:-1], needed)[places] @ taps
    return values


def paper_knots(signal: Signal, levels: int) -> Reals:
    """The `bior2.2` knots as the paper has them: knot m belongs two samples after cell m starts."""
    cells = ((signal.count - 1) >> levels) + 1
    knots = approximation(signal, "bior2.2", levels)[2 if levels else 0 :]
    return np.pad(knots, (0, 1), mode="edge")[: cells + 1]


def aligned_knots(signal: Signal, levels: int, cells: range) -> Reals:
    """The `bior2.2` knots at the very boundaries of `cells`.

    Beyond the used positions the signal is turned about its end points, which keeps its slope;
    symmetric mode would fold it into a corner.
    """
    first, last = signal.used[0], signal.used[-1]
    margin = 3
    start = ((cells[0] - margin) << levels) - 2

    def extended(positions: Reals) -> Reals:
        positions = positions + start
        nearest = np.clip(positions, first, last)
        values = np.array(signal.at(nearest))
        beyond = nearest != positions
        mirrored = np.clip(2 * nearest[beyond] - positions[beyond], first, last)
        values[beyond] = 2 * values[beyond] - signal.at(mirrored)
        return values

    count = ((len(cells) + 2 * margin) << levels) + 2
    corners = tuple(point - start for point in (first, last, *signal.singularities))
    knots = approximation(Signal(extended, count, range(count), corners), "bior2.2", levels)
    return knots[margin + 2 :][: len(cells) + 1]
