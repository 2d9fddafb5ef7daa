"""What a server evaluates in `offload`, rewritten for scaled data, and its cleartext answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyval

from fhe_assay.studies.deflation.message import Message, Reals, covering_scale

# The most that an answer may reach; q0 / Δ leaves room for it at every allowed scale.
_HEADROOM = 2


@dataclass(frozen=True)
class Plan:
    values: Reals
    """To upload."""
    args: dict[str, list[float]]
    """For the server."""
    expected: Reals
    scale: float
    """Times the server's answer, it gives the function of the unscaled data."""


def plan_polynomial(coefficients: Sequence[float], message: Message) -> Plan:
    on_scaled = np.array(coefficients) * float(message.scale) ** np.arange(len(coefficients))
    scale = covering_scale(float(np.abs(on_scaled).sum()) / _HEADROOM)
    expected = np.asarray(polyval(message.values * message.scale, coefficients) / scale, np.float64)
    return Plan(message.values, {"polynomial": (on_scaled / scale).tolist()}, expected, scale)


def plan_window(weights: Sequence[float], message: Message, ring_degree: int) -> Plan:
    """Rotations go around each row of N/2 slots, so the message is padded to whole rows."""
    values = np.pad(message.values, (0, -len(message.values) % ring_degree))
    gain = covering_scale(float(np.abs(weights).sum()))
    rows = values.reshape(-1, ring_degree // 2)
    shifted = np.array([np.roll(rows, -k, axis=1).ravel() for k in range(len(weights))])
    scaled = np.array(weights) / gain
    expected = (scaled[:, None] * shifted).sum(axis=0)
    return Plan(values, {"window": scaled.tolist()}, expected, gain * message.scale)
