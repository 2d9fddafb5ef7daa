"""The backend protocol for Python 3.10 and later: `serve(MyWorkload)` does the rest."""

from __future__ import annotations

import json
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

PROTOCOL = 1


class Decline(Exception):
    """Raise it, with the reason, for work that this backend does not do."""


class Call:
    """One request, and the reply that is being put together."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.params: dict[str, Any] = request.get("params", {})
        self.args: dict[str, Any] = request.get("args", {})
        self.variant: str = request.get("variant", "")
        self.step: str = request.get("step", "")
        self.stages: dict[str, dict[str, float]] = {}
        self.metrics: dict[str, float] = {}
        self.outputs: dict[str, str] = {}
        self.details: dict[str, Any] = {}
        self.keys: list[dict[str, Any]] = []

    def file(self, name: str) -> Path:
        return Path(self.request["inputs"][name])

    def array(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.file(name)))

    def output_file(self, name: str, suffix: str = ".bin") -> Path:
        """Where to write the output `name`."""
        self.outputs[name] = f"out-{name}{suffix}"
        return Path(self.outputs[name])

    def output(self, name: str, values: ArrayLike) -> None:
        np.save(self.output_file(name, ".npy"), np.asarray(values))

    def rlwe_key(self, ring_degree: int, modulus_bits: float, **more: Any) -> None:
        self.keys.append(
            {"kind": "rlwe", "ring_degree": ring_degree, "modulus_bits": modulus_bits, **more}
        )

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        """Add the time of the block to `stage`."""
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        spent = self.stages.setdefault(stage, {"cpu": 0.0, "wall": 0.0})
        spent["cpu"] += time.process_time() - cpu
        spent["wall"] += time.perf_counter() - wall


Runner = Callable[[Call], None]


def serve(setup: Callable[[Call], Runner], build: str = "", *, unoptimised: bool = False) -> None:
    """Answer requests until the input ends. `setup` makes the keys and returns the runner.

    `unoptimised` says that the library was compiled for debugging.
    """
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # A stray print must not reach the harness.
    run: Runner | None = None
    for line in sys.stdin:
        call = Call(json.loads(line))
        try:
            if call.request.get("protocol") != PROTOCOL:
                raise ValueError(f"protocol version {call.request.get('protocol')} is unknown")
            if call.request["op"] == "setup":
                run = setup(call)
            elif run is None:
                raise ValueError("the first request must be a set-up")
            else:
                run(call)
            fields = ("stages", "metrics", "outputs", "details", "keys")
            reply = {"status": "ok", "build": build, "unoptimised": unoptimised}
            reply |= {key: getattr(call, key) for key in fields}
        except Decline as decline:
            reply = {"status": "declined", "reason": str(decline)}
        except Exception as error:
            traceback.print_exc()
            reply = {"status": "error", "reason": f"{type(error).__name__}: {error}"}
        text = json.dumps({"protocol": PROTOCOL} | reply, default=lambda value: value.tolist())
        print(text, file=replies, flush=True)
