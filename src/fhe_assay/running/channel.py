"""The harness's end of the backend protocol."""

import json
import os
import select
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from fhe_assay.errors import BackendError, InputError
from fhe_assay.running.process import Exit, GuardedProcess
from fhe_assay.schema.base import validated
from fhe_assay.schema.protocol import Key, ReplyLine, RunRequest, SetupRequest
from fhe_assay.workload import Skip

Inputs = Mapping[str, NDArray[Any] | Path]
Args = Mapping[str, Any]

_LONGEST_REPLY = 16 << 20
_EXIT_PATIENCE = 20.0


class Refused(BackendError):
    """A well-formed reply with the status `error`."""


class Reply:
    """A backend's `ok` answer. Whatever is missing or misshapen in it raises BackendError."""

    def __init__(self, line: ReplyLine, folder: Path) -> None:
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
            raise BackendError(f"the reply lacks the output '{name}'")
        path = (self._folder / self.outputs[name]).resolve()
        if not path.is_relative_to(self._folder.resolve()) or not path.exists():
            raise BackendError(f"the output '{name}' is not a file in the scratch folder")
        return path

    def array(self, name: str, shape: Sequence[int] | None = None) -> NDArray[Any]:
        if name not in self._arrays:
            path = self.file(name)
            try:
                with path.open("rb") as stream:
                    self._arrays[name] = np.lib.format.read_array(stream, allow_pickle=False)
            except (OSError, ValueError, EOFError, MemoryError) as error:
                raise BackendError(f"the output '{name}' is not a .npy array: {error}") from None
            path.unlink()  # So that no later reply can pass this answer off as its own.
        array = self._arrays[name]
        if array.dtype.kind not in "biufc":
            raise BackendError(f"the output '{name}' holds {array.dtype}, not numbers")
        if shape is not None and array.shape != tuple(shape):
            raise BackendError(f"the output '{name}' has shape {array.shape}, not {tuple(shape)}")
        return array


@dataclass(frozen=True)
class Launch:
    """How to start a built backend."""

    backend: str
    command: Sequence[str]
    env: Mapping[str, str]


class Channel:
    """One backend process in one role. Arrays and files in `inputs` are put in its folder."""

    def __init__(
        self, launch: Launch, opening: SetupRequest, folder: Path, log: IO[bytes], timeout: float
    ) -> None:
        folder.mkdir(parents=True, mode=0o700)
        self.name = launch.backend
        self.folder = folder
        self.keys: dict[str | None, list[Key]] = {}
        """As reported for each variant; under None, those of the set-up."""
        self.build = ""
        self.unoptimised = False
        self._opening = opening
        self._timeout = timeout
        self._requests = 0
        self._process = GuardedProcess(launch.command, folder, launch.env, log, piped=True)

    def setup(self, inputs: Inputs | None = None, args: Args | None = None) -> Reply:
        """The first request; it also carries workload, role, variants, threads and parameters."""
        extras = {"inputs": self._place(inputs or {}), "args": dict(args or {})}
        return self._exchange(self._opening.model_copy(update=extras), None)

    def run(
        self,
        variant: str,
        inputs: Inputs | None = None,
        args: Args | None = None,
        step: str = "run",
    ) -> Reply:
        """One step of one variant. Its inputs are removed when the reply has come."""
        placed = self._place(inputs or {})
        request = RunRequest(variant=variant, step=step, args=dict(args or {}), inputs=placed)
        reply = self._exchange(request, variant)
        for name in set(placed.values()) - set(reply.outputs.values()):
            (self.folder / name).unlink(missing_ok=True)
        return reply

    def close(self, patience: float = _EXIT_PATIENCE) -> Exit:
        return self._process.finish(patience)

    def _place(self, inputs: Inputs) -> dict[str, str]:
        self._requests += 1
        placed = {}
        for name, content in inputs.items():
            suffix = content.suffix if isinstance(content, Path) else ".npy"
            target = self.folder / f"in-{self._requests}-{name}{suffix}"
            if isinstance(content, Path):
                shutil.copyfile(content, target)
            else:
                np.save(target, np.asarray(content, order="C"), allow_pickle=False)
            placed[name] = target.name
        return placed

    def _exchange(self, request: SetupRequest | RunRequest, variant: str | None) -> Reply:
        started = time.monotonic()
        line = self._parse(self._converse(request.model_dump_json().encode() + b"\n"))
        elapsed = time.monotonic() - started
        if line.status == "declined":
            raise Skip(f"{self.name} declined: {line.reason or 'it gave no reason'}")
        if line.status == "error":
            raise Refused(f"{self.name} reported an error: {line.reason}")
        for stage, spent in line.stages.items():
            if spent.wall > 1.01 * elapsed + 0.01:  # Slack for a backend's coarser clock.
                raise BackendError(
                    f"{self.name} reports {spent.wall:.3g} s for '{stage}', "
                    f"but the whole request took {elapsed:.3g} s"
                )
        known = self.keys.setdefault(variant, [])
        known += [key for key in line.keys if key not in known]
        self.build = line.build or self.build
        self.unoptimised |= line.unoptimised
        return Reply(line, self.folder)

    def _converse(self, request: bytes) -> bytes:
        """Send a line and read one, under one deadline: a backend may also stop reading."""
        assert self._process.stdin and self._process.stdout
        sink, source = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(sink, False)
        deadline = time.monotonic() + self._timeout
        answer = bytearray()
        while not answer.endswith(b"\n") and len(answer) < _LONGEST_REPLY:
            left = max(0, deadline - time.monotonic())
            readable, writable, _ = select.select([source], [sink] if request else [], [], left)
            if not left or not (readable or writable):
                self.close(0)
                raise BackendError(f"{self.name} passed its timeout of {self._timeout:g} s")
            if writable:
                try:
                    request = request[os.write(sink, request) :]
                except BrokenPipeError:
                    request = b""
            if readable:
                if not (chunk := os.read(source, 1 << 16)):
                    raise BackendError(f"{self.name} {self.close(5)} before it replied")
                answer += chunk
        return bytes(answer)

    def _parse(self, answer: bytes) -> ReplyLine:
        try:
            content = json.loads(answer)
        except (ValueError, RecursionError):
            content = None
        if not isinstance(content, dict):
            raise BackendError(f"{self.name} sent a malformed reply: {answer[:80]!r}")
        if content.get("protocol") != 1:
            raise BackendError(
                f"{self.name} speaks protocol version {content.get('protocol')!r}, "
                "and this harness version 1"
            )
        try:
            return validated(ReplyLine, content, f"{self.name} sent a malformed reply")
        except InputError as error:
            raise BackendError(str(error)) from None
