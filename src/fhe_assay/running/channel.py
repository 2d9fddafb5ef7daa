"""The harness's end of the backend protocol."""

import json
import math
import os
import select
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from fhe_assay.errors import BackendError, InputError, Vetted
from fhe_assay.running.plausibility import most_cpu, reply_fault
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


class Settings(dict[str, Any]):
    """Arguments that hold no value of the data. A backend that has had only such can quote none."""


def _fault(text: str, if_public: str | None = None) -> BackendError:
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
            raise _fault(f"the reply lacks the output '{name}'")
        path = (self._folder / self.outputs[name]).resolve()
        if not path.is_relative_to(self._folder.resolve()) or not path.exists():
            raise _fault(f"the output '{name}' is not a file in the scratch folder")
        return path

    def array(self, name: str, shape: Sequence[int] | None = None) -> NDArray[Any]:
        if name not in self._arrays:
            path = self.file(name)
            try:
                with path.open("rb") as stream:
                    self._arrays[name] = np.lib.format.read_array(stream, allow_pickle=False)
            except (OSError, ValueError, EOFError, MemoryError) as error:
                fault = f"the output '{name}' is not a .npy array"
                raise _fault(fault, f"{fault}: {error}") from None
            path.unlink()  # So that no later reply can pass this answer off as its own.
        array = self._arrays[name]
        if array.dtype.kind not in "biufc":
            raise BackendError(f"the output '{name}' holds {array.dtype}, not numbers")
        if shape is not None and array.shape != tuple(shape):
            raise _fault(f"the output '{name}' has shape {array.shape}, not {tuple(shape)}")
        return array


@dataclass(frozen=True)
class Launch:
    """How to start a built backend."""

    backend: str
    command: Sequence[str]
    env: Mapping[str, str]
    encrypts: bool = True
    timed: bool = True


class Channel:
    """One backend process in one role. Arrays and files in `inputs` are put in its folder."""

    def __init__(
        self,
        launch: Launch,
        opening: SetupRequest,
        folder: Path,
        log: IO[bytes],
        timeout: float,
        screen: Callable[[str], str] = str,
    ) -> None:
        """`screen` is applied to the backend's own words, once it may have seen the data."""
        folder.mkdir(parents=True, mode=0o700)
        self.name = launch.backend
        self.encrypts = launch.encrypts
        self.folder = folder
        self.keys: dict[str | None, list[Key]] = {}
        """As reported for each variant; under None, those of the set-up."""
        self.kernels: dict[str | None, str] = {}
        """Likewise, which of the library's code paths ran."""
        self.build = ""
        self.unoptimised = False
        self._opening = opening
        self._timeout = timeout
        self._requests = 0
        self._timed = launch.timed
        self._screen = screen
        self._saw_data = False
        env = {**launch.env, "TMPDIR": str(folder)}
        self._process = GuardedProcess(launch.command, folder, env, log, piped=True, wipes=True)

    def setup(self, inputs: Inputs | None = None, args: Args | None = None) -> Reply:
        """The first request; it also carries workload, role, variants, threads and parameters."""
        self._note(inputs, args)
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
        self._note(inputs, args)
        placed = self._place(inputs or {})
        request = RunRequest(variant=variant, step=step, args=dict(args or {}), inputs=placed)
        reply = self._exchange(request, variant)
        for name in set(placed.values()) - set(reply.outputs.values()):
            (self.folder / name).unlink(missing_ok=True)
        return reply

    def close(self, patience: float = _EXIT_PATIENCE) -> Exit:
        return self._process.finish(patience)

    def _note(self, inputs: Inputs | None, args: Args | None) -> None:
        self._saw_data |= bool(inputs) or (bool(args) and not isinstance(args, Settings))

    def _quoted(self, words: str) -> str:
        return self._screen(words) if self._saw_data else words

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
            reason = self._quoted(line.reason) or "it gave no reason"
            raise Skip(Vetted(f"{self.name} declined: {reason}"))
        if line.status == "error":
            raise Refused(Vetted(f"{self.name} reported an error: {self._quoted(line.reason)}"))
        if fault := reply_fault(line, elapsed, self._opening.threads, timed=self._timed):
            raise _fault(f"{self.name} reports {fault.if_private}", f"{self.name} reports {fault}")
        known = self.keys.setdefault(variant, [])
        known += [key for key in map(self._quoted_key, line.keys) if key not in known]
        if isinstance(kernel := line.details.get("kernel"), str):
            self.kernels[variant] = self._quoted(kernel)
        self.build = self.build or self._quoted(line.build)
        self.unoptimised |= line.unoptimised
        return Reply(line, self.folder, most_cpu(elapsed, self._opening.threads))

    def _quoted_key(self, key: Key) -> Key:
        words = key.model_dump(include={"label", "claim"})
        return key.model_copy(update={name: self._quoted(text) for name, text in words.items()})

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
                raise _fault(f"{self.name} passed its timeout of {self._timeout:g} s")
            if writable:
                try:
                    request = request[os.write(sink, request) :]
                except BrokenPipeError:
                    request = b""
            if readable:
                if not (chunk := os.read(source, 1 << 16)):
                    raise _fault(f"{self.name} {self.close(5)} before it replied")
                answer += chunk
        return bytes(answer)

    def _parse(self, answer: bytes) -> ReplyLine:
        try:
            content = json.loads(answer)
        except (ValueError, RecursionError):
            content = None
        if not isinstance(content, dict):
            raise _fault(f"{self.name} sent a malformed reply: {self._quoted(repr(answer[:80]))}")
        if content.get("protocol") != 1:
            spoken = self._quoted(repr(content.get("protocol")))
            raise _fault(
                f"{self.name} speaks protocol version {spoken}, and this harness version 1"
            )
        try:
            return validated(ReplyLine, content, f"{self.name} sent a malformed reply")
        except InputError as error:
            raise _fault(self._quoted(str(error))) from None
