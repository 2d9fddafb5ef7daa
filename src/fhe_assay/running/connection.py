"""The harness's end of the backend protocol."""

import json
import os
import select
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np

from fhe_assay.running.plausibility import most_cpu, reply_fault
from fhe_assay.schema.base import validated
from fhe_assay.schema.protocol import Key, ReplyLine, RunRequest, SetupRequest
from fhe_assay.system.errors import BackendError, InputError, Vetted
from fhe_assay.system.process import Exit, GuardedProcess
from fhe_assay.workload.channel import Args, Channel, Inputs, Reply, Settings, backend_fault
from fhe_assay.workload.contract import Skip

_LONGEST_REPLY = 16 << 20
_EXIT_PATIENCE = 20.0


class Refused(BackendError):
    """A well-formed reply with the status `error`."""


@dataclass(frozen=True)
class Launch:
    """How to start a built backend."""

    backend: str
    command: Sequence[str]
    env: Mapping[str, str]
    encrypts: bool = True
    timed: bool = True


class Connection(Channel):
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
        self.keys = {}
        self.kernels: dict[str | None, str] = {}
        """By variant, as for the keys: which of the library's code paths ran."""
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
            raise backend_fault(
                f"{self.name} reports {fault.if_private}", f"{self.name} reports {fault}"
            )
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
                raise backend_fault(f"{self.name} passed its timeout of {self._timeout:g} s")
            if writable:
                try:
                    request = request[os.write(sink, request) :]
                except BrokenPipeError:
                    request = b""
            if readable:
                if not (chunk := os.read(source, 1 << 16)):
                    raise backend_fault(f"{self.name} {self.close(5)} before it replied")
                answer += chunk
        return bytes(answer)

    def _parse(self, answer: bytes) -> ReplyLine:
        try:
            content = json.loads(answer)
        except (ValueError, RecursionError):
            content = None
        if not isinstance(content, dict):
            raise backend_fault(
                f"{self.name} sent a malformed reply: {self._quoted(repr(answer[:80]))}"
            )
        if content.get("protocol") != 1:
            spoken = self._quoted(repr(content.get("protocol")))
            raise backend_fault(
                f"{self.name} speaks protocol version {spoken}, and this harness version 1"
            )
        try:
            return validated(ReplyLine, content, f"{self.name} sent a malformed reply")
        except InputError as error:
            raise backend_fault(self._quoted(str(error))) from None
