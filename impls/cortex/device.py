"""Runs a firmware image in the emulator and on the host, and insists that the two agree."""

import ctypes
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# These mirror firmware.h and the emulator's `report`.
OPERATIONS = ("encrypt", "decrypt")
REPORT = ("prepare_instructions", "instructions", "code", "static", "stack", "status")

Bytes = NDArray[np.uint8]


class Buffer(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))


def as_bytes(data: bytes | NDArray[Any]) -> Bytes:
    """An aligned array of the same bytes."""
    raw = np.frombuffer(data, np.uint8).copy() if isinstance(data, bytes) else data
    return np.ascontiguousarray(raw).ravel().view(np.uint8)


def pointer(array: NDArray[Any]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


@dataclass(frozen=True)
class Settings:
    psi: int
    log_n: int
    log_scale: int
    fraction_bits: int = 0
    limbs: int = 1
    reorder: bool = False
    seed: bytes = bytes(32)

    def packed(self) -> Bytes:
        numbers = (self.psi, self.log_n, self.log_scale, self.fraction_bits, self.limbs)
        return as_bytes(struct.pack("<Q5I32s4x", *numbers, self.reorder, self.seed))


@dataclass(frozen=True)
class Job:
    image: str
    operation: str
    settings: Settings
    input: Bytes
    output_bytes: int
    work_bytes: int = 0
    key: Bytes = field(default_factory=lambda: as_bytes(b""))
    tables: Bytes = field(default_factory=lambda: as_bytes(b""))


@dataclass(frozen=True)
class Outcome:
    output: Bytes
    prepare_instructions: int
    instructions: int
    code_bytes: int
    working_bytes: int
    """Variables, the deepest stack and the work area."""


class Device:
    def __init__(self, build: Path) -> None:
        self.build = build
        self.host = ctypes.CDLL(str(build / "host.so"))
        self.host.emulate.restype = self.host.bd_explain.restype = ctypes.c_char_p
        self.host.table_bytes.restype = ctypes.c_size_t

    def run(self, job: Job) -> Outcome:
        operation = OPERATIONS.index(job.operation)
        output, work = np.zeros(job.output_bytes, np.uint8), np.zeros(job.work_bytes, np.uint8)
        arrays = (job.settings.packed(), job.key, job.tables, job.input, output, work)
        buffers = (Buffer * len(arrays))(*(Buffer(pointer(each), each.size) for each in arrays))

        image = (self.build / f"{job.image}.elf").read_bytes()
        counts = np.zeros(len(REPORT), np.uint64)
        if fault := self.host.emulate(image, buffers, operation, pointer(counts)):
            raise RuntimeError(f"the emulator stopped: {fault.decode()}")
        report = dict(zip(REPORT, map(int, counts), strict=True))
        if report["status"]:
            raise ValueError(
                f"the device refused: {self.host.bd_explain(report['status']).decode()}"
            )

        emulated = output.copy()
        output[:] = 0
        native = ctypes.CDLL(str(self.build / f"{job.image}.so")).firmware
        failed = native(buffers, operation, True) or native(buffers, operation, False)
        if failed or not np.array_equal(output, emulated):
            raise RuntimeError(f"{job.image}: the device's output is not the host's")
        return Outcome(
            emulated,
            report["prepare_instructions"],
            report["instructions"],
            report["code"],
            report["static"] + report["stack"] + job.work_bytes,
        )
