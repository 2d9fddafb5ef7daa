"""A live backend, as a trial sees it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fhe_assay.schema.protocol import Key, ReplyLine
from fhe_assay.system.errors import BackendError, Vetted

Inputs = Mapping[str, NDArray[Any] | Path]
Args = Mapping[str, Any]


class Settings(dict[str, Any]):
    """Arguments that hold no value of the data. A backend that has had only such can quote none."""


def backend_fault(text: str, if_public: str | None = None) -> BackendError:
    return BackendError(Vetted(text, if_public))


class Reply:
    """A backend's `ok` answer. Whatever is missing or misshapen in it raises BackendError."""

    def __init__(self, line: ReplyLine, folder: Path, most_cpu_seconds: float = math.inf) -> None:
        self.most_cpu_seconds = most_cpu_seconds
        """What its request had room for: a bound for times that come as an output."""
        self.stages = line.stages
        self.metrics = line.metrics
        self.details: dict[str, Any] = line.details
        self.outputs = line.outputs
        self._folder = folder
        self._arrays: dict[str, NDArray[Any]] = {}

    def measurements(self, per: float = 1) -> dict[str, float]:
        """Its metrics, and `<stage>_cpu` and `<stage>_wall` divided by `per`."""
        times = {
            f"{stage}_{clock}": seconds / per
            for stage, spent in self.stages.items()
            for clock, seconds in (("cpu", spent.cpu), ("wall", spent.wall))
        }
        return self.metrics | times

    def file(self, name: str) -> Path:
        if name not in self.outputs:
            raise backend_fault(f"the reply lacks the output '{name}'")
        path = (self._folder / self.outputs[name]).resolve()
        if not path.is_relative_to(self._folder.resolve()) or not path.exists():
            raise backend_fault(f"the output '{name}' is not a file in the scratch folder")
        return path

    def array(self, name: str, shape: Sequence[int] | None = None) -> NDArray[Any]:
        if name not in self._arrays:
            path = self.file(name)
            try:
                with path.open("rb") as stream:
                    self._arrays[name] = np.lib.format.read_array(stream, allow_pickle=False)
            except (OSError, ValueError, EOFError, MemoryError) as error:
                fault = f"the output '{name}' is not a .npy array"
                raise backend_fault(fault, f"{fault}: {error}") from None
            path.unlink()  # So that no later reply can pass this answer off as its own.
        array = self._arrays[name]
        if array.dtype.kind not in "biufc":
            raise BackendError(f"the output '{name}' holds {array.dtype}, not numbers")
        if shape is not None and array.shape != tuple(shape):
            raise backend_fault(f"the output '{name}' has shape {array.shape}, not {tuple(shape)}")
        return array


class Channel(ABC):
    """One backend process in one role. Arrays and files in `inputs` are put in its folder."""

    name: str
    encrypts: bool
    folder: Path
    keys: dict[str | None, list[Key]]
    """As reported for each variant; under None, those of the set-up."""

    @abstractmethod
    def setup(self, inputs: Inputs | None = None, args: Args | None = None) -> Reply:
        """The first request; it also carries workload, role, variants, threads and parameters."""

    @abstractmethod
    def run(
        self,
        variant: str,
        inputs: Inputs | None = None,
        args: Args | None = None,
        step: str = "run",
    ) -> Reply:
        """One step of one variant. Its inputs are removed when the reply has come."""
