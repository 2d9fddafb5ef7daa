"""The values that a case encrypts, and whether its parameters can hold them."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fhe_assay.api import InputError, Metric, Metrics, Task, Vetted
from fhe_assay.readers import read_numbers
from fhe_assay.studies.zinc.leakage import coefficients_needed
from fhe_assay.studies.zinc.parameters import Encoding, EncryptParams

Values = NDArray[np.float64]

_GENERATED_BITS = 12
_LARGEST_FILE_BYTES = 8e9


@dataclass(frozen=True)
class Inputs:
    values: Values
    encoding: Encoding
    dropped: int = 0
    """Missing cells of the data."""
    left_out: Metrics = field(default_factory=dict)

    @classmethod
    def of(cls, task: Task[EncryptParams]) -> Self:
        """Raise InputError where the parameters cannot hold the values."""
        params, with_rache = task.params, "rache" in task.variants
        if task.data is None:
            values, dropped, left_out = _generate(task), 0, dict[str, Metric]()
            largest = float(np.nextafter(float(_generated_bound(params)), 0) // 1)
        else:
            numbers = read_numbers(task.data_file(), task.data)
            values, dropped, left_out = numbers.values, numbers.dropped, numbers.remarks.metrics()
            largest = float(np.abs(values).max())
        if params.scheme != "ckks" and (fractions := values != np.trunc(values)).any():
            cause = f"params.scheme: {params.scheme} holds integers, and"
            raise InputError(_naming(values, fractions, cause, "has a fraction", "; use ckks"))
        needed = int(max(values.max(), 0)).bit_length()
        if with_rache and params.pivots and params.pivots < needed:
            cause = f"params.pivots: {params.pivots} hold values below 2^{params.pivots}, and"
            raise InputError(
                Vetted(
                    f"{cause} value {values.argmax() + 1} is larger; leave out pivots",
                    f"{cause} the data reaches {values.max():.15g}; Rache needs {needed}",
                )
            )
        if params.whole_file and values.size * params.ciphertext_bytes > _LARGEST_FILE_BYTES:
            raise InputError(
                Vetted(
                    f"params.whole_file: {values.size} values would make a file of "
                    f"{values.size * params.ciphertext_bytes / 1e9:.0f} GB; the limit is "
                    f"{_LARGEST_FILE_BYTES / 1e9:.0f} GB"
                )
            )
        encoding = Encoding.fit(params, largest, with_rache)
        if params.leakage and (terms := coefficients_needed(encoding.pivots)) > params.ring_degree:
            advice = f"set ring_degree to {1 << (terms - 1).bit_length()}"
            raise InputError(
                Vetted(
                    f"params.leakage: the ring is too small to check the pivots; {advice}",
                    f"params.leakage: checking {encoding.pivots} pivots needs a ring degree of "
                    f"{terms} or more; {advice}",
                )
            )
        return cls(values, encoding, dropped, left_out)

    def refusal(self, variant: str) -> str | None:
        if variant == "rache" and self.values.min() < 0:
            cause = "Rache holds no negative values, and"
            return _naming(self.values, self.values < 0, cause, "is below zero")
        return None


def _naming(
    values: Values, at_fault: NDArray[np.bool_], cause: str, fault: str, advice: str = ""
) -> Vetted:
    first = int(at_fault.argmax())
    said = f"{cause} value {first + 1} {fault}"
    return Vetted(said + advice, f"{said} ({values[first]:.15g}){advice}")


def representable(values: Values, variant: str) -> Values:
    """What the variant can encrypt of the values: Rache has no pivot for a fraction."""
    return np.floor(values) if variant == "rache" else values


def _generated_bound(params: EncryptParams) -> int:
    bound: int = 2 ** (params.pivots or _GENERATED_BITS)
    return bound if params.scheme == "ckks" else min(bound, params.plain_modulus // 2)


def _generate(task: Task[EncryptParams]) -> Values:
    """Integers that use all the pivots. Above 2^53 the lowest digits are zero."""
    shares = task.rng("values").random(task.params.count)
    return np.floor(shares * float(_generated_bound(task.params)))
