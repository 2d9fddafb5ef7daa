"""The contract between the harness and a workload."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

import numpy as np
from pydantic import JsonValue

from fhe_assay.schema.backend import Traits
from fhe_assay.schema.base import MODEL_BACKEND, Model
from fhe_assay.schema.data import DataSpec
from fhe_assay.schema.metrics import Metrics
from fhe_assay.system.errors import InputError
from fhe_assay.workload.channel import Channel

P = TypeVar("P", bound=Model)
C = TypeVar("C", bound=Model)


class Wrong(Exception):
    """An answer fails the cleartext check. The variant keeps only `metrics`, and never a time."""

    def __init__(self, reason: str, metrics: Metrics | None = None) -> None:
        super().__init__(reason)
        self.metrics = metrics or {}


class Skip(Exception):
    """The variant cannot be run on this input; the message says why."""


@dataclass(frozen=True)
class Variant:
    summary: str
    known_break: str = ""
    """How it leaks without a key; makes its verdict `broken`."""
    sent_as: str = ""
    """Where the workload `speaks` another: the variant of that one for which backends are asked."""


@dataclass(frozen=True)
class Forecast:
    """Rough needs of one variant, from parameters alone."""

    round_seconds: float
    """One call of `Trial.run`, checks included. Over 20 s and a sixth of `budget`, it runs once."""
    memory_gb: float
    """Peak of its processes. Over `--memory` it is skipped."""
    setup_seconds: float = 0


@dataclass(frozen=True)
class Task(Generic[P]):
    """A case as its workload sees it."""

    params: P
    backends: tuple[str, ...]
    variants: tuple[str, ...]
    threads: int = 1
    seed: int = 0
    data: DataSpec | None = None
    files: Mapping[str, Path] = field(default_factory=dict)
    """Users' files, by the name written in the study file."""
    datasets: Mapping[str, Mapping[str, Path]] = field(default_factory=dict)
    """Files by dataset and file name. While planning, a dataset not yet fetched is absent."""
    traits_by_backend: Mapping[str, Traits] = field(default_factory=dict)
    """By backend. A trial's hold only the workload's `deciding_costs`."""

    @property
    def traits(self) -> Traits:
        """What the backend, or the last of a pair, declares for this workload."""
        return self.traits_by_backend.get(self.backends[-1], Traits())

    def unit_costs(self, model: type[C]) -> C:
        """Those of `traits`, as the workload's `UnitCosts`."""
        return model.model_validate(self.traits.unit_costs)

    @property
    def is_model(self) -> bool:
        return self.backends == (MODEL_BACKEND,)

    @property
    def private(self) -> bool:
        """Whether the harness keeps the values of `data` out of messages and results."""
        return self.data is not None and self.data.private

    @property
    def data_at_hand(self) -> bool:
        """Whether `data_file` can be called: always in a trial, and in planning a user's study."""
        return self.data is not None and (
            bool(self.data.file) or self.data.dataset in self.datasets
        )

    def data_file(self) -> Path:
        """The file that the experiment's `data` names."""
        if self.data is None:
            raise InputError("data: this workload needs a `dataset` or a `file`")
        if self.data.file:
            return self.files[self.data.file]
        first, *others = self.datasets[self.data.label].values()
        if others:
            raise InputError(f"data.dataset: '{self.data.label}' has several files, not one table")
        return first

    def rng(self, *labels: object) -> np.random.Generator:
        """Randomness for inputs: the same for the same seed and labels, on every backend."""
        digest = hashlib.sha256(repr((self.seed, *labels)).encode()).digest()
        return np.random.default_rng(int.from_bytes(digest))


@dataclass
class Bench:
    """What a trial works with: live backends, and places for findings that are not numbers."""

    scratch: Path
    channels: Mapping[str, Channel]
    details: dict[str, dict[str, JsonValue]]
    """By variant; stored in the record, so keep it small."""
    breaks: dict[str, str]
    """By variant: a leak that a check has found, which makes the verdict `broken`."""

    def backend(self, role: str = "main") -> Channel:
        return self.channels[role]


class Trial(ABC, Generic[P]):
    """One life of a case's backend processes. `task.variants` are the ones that share them.

    Any method may raise Wrong or Skip. After a crash, and for each fresh process of a case,
    the harness makes a new trial.
    """

    public_names: Collection[str] = ()
    """Metrics and details, or patterns with `*`, that give no value of the data away. Of private
    data only these are recorded, with times, sizes, the usual counts and errors."""

    def __init__(self, task: Task[P], bench: Bench) -> None:
        self.task = task
        self.bench = bench

    def setup(self) -> Metrics:
        """Send each backend its first request. The metrics go to every variant."""
        return self.bench.backend().setup().measurements() if self.bench.channels else {}

    @abstractmethod
    def run(self, variant: str, round_number: int) -> Metrics:
        """Run the variant once and check its answer.

        Draw inputs by `round_number` alone, and so that no two numbers have the same answer.
        """

    def finish(self, variant: str) -> Metrics:
        """Further checks, once for each variant, after all timing; a trial is set up by then."""
        return {}

    def ring_degree(self, variant: str) -> int | None:
        """That at which a backend must report a key; None where it may choose."""
        degree = getattr(self.task.params, "ring_degree", None)
        return degree if isinstance(degree, int) else None


class Workload(ABC, Generic[P]):
    """A task with a contract. `workloads/<name>.py` of a study holds one, as `WORKLOAD`."""

    summary: ClassVar[str]
    Params: type[P]
    UnitCosts: ClassVar[type[Model]] = Model
    """What a backend may declare for `forecast`; each field has a typical value as its default."""
    deciding_costs: ClassVar[tuple[str, ...]] = ()
    """Those of `UnitCosts` on which a trial turns: they are part of a case's identity."""
    variants: ClassVar[Mapping[str, Variant]]
    model_variants: ClassVar[tuple[str, ...]] = ()
    """Those that the backend `model` offers; their trial gets no channel."""
    speaks: ClassVar[str] = ""
    """Another workload whose requests its trial makes, so that the backends of that one run it."""
    roles: ClassVar[tuple[str, ...]] = ("main",)
    """Each has its own process and folder, even where one backend plays all."""
    main_stage: ClassVar[str] = "evaluate"
    """The stage that comparisons and the noise control look at."""
    encrypts: ClassVar[bool] = True
    """An encrypting backend must report its keys."""
    predicts: ClassVar[bool] = False
    """Beside a measured `evaluate_cpu` it reports its cost model's `predicted_cpu`. Their errors
    go into the intervals of its modelled times, which otherwise have none."""
    takes_data: ClassVar[bool] = False
    files_hold_data: ClassVar[bool] = True
    """Whether `input_files` are as private as a user's `data`. Programs, for one, are not."""

    def input_files(self, params: P) -> list[str]:
        """Users' files that the parameters name; they are found, hashed and put in `files`."""
        return []

    def input_identity(self, params: P, path: Path) -> str | None:
        """A digest of what one of `input_files` means, where its bytes do not decide that.

        It replaces the file's hash in the case's identity, and is taken again before measuring.
        """
        return None

    def input_datasets(self, params: P) -> list[str]:
        """Datasets needed besides the one that `data` names."""
        return []

    def variant_datasets(self, params: P, variant: str) -> list[str]:
        """Those that only one variant needs: a case without that variant runs without them."""
        return []

    def validate(self, task: Task[P]) -> None:
        """Raise InputError("key: cause (value)") for bad input that `Params` cannot see."""

    def skip_reason(self, task: Task[P], variant: str) -> str | None:
        """Why this variant cannot run, where that is known before anything is built."""
        return None

    def key_group(self, task: Task[P], variant: str) -> str:
        """Variants with the same answer share keys, and so processes."""
        return ""

    @abstractmethod
    def forecast(self, task: Task[P], variant: str) -> Forecast: ...

    @abstractmethod
    def start(self, task: Task[P], bench: Bench) -> Trial[P]: ...


def cast_roles(names: tuple[str, ...], roles: tuple[str, ...]) -> dict[str, str]:
    """The backend of each role; a single one plays them all."""
    return dict(zip(roles, names * len(roles) if len(names) == 1 else names, strict=True))
