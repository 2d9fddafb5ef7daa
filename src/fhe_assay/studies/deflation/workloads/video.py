"""Greyscale video frames, packed, encrypted and recovered pixel for pixel (§6)."""

import math
from typing import Literal

import numpy as np
from pydantic import Field, PositiveInt

from fhe_assay.api import Bench, Forecast, Metrics, Task, Trial, Workload, Wrong
from fhe_assay.readers import read_numbers
from fhe_assay.studies.deflation import frames
from fhe_assay.studies.deflation.costs import ClientCosts, forecast_client
from fhe_assay.studies.deflation.noise import fresh_error_bound
from fhe_assay.studies.deflation.parties import Client
from fhe_assay.studies.deflation.techniques import CLIENT_ENCODES, VARIANTS, LoneClientParams

_PHOTOGRAPH = "photograph"


class VideoParams(LoneClientParams):
    resolution: Literal["qqvga", "qvga", "vga"] = "qqvga"
    pixels_per_value: int = Field(1, ge=1, le=6)
    frames: PositiveInt | None = None
    """In one message: by default as many as one ciphertext holds, and at least one."""

    @property
    def frame_count(self) -> int:
        held = self.ring_degree * self.pixels_per_value
        return self.frames or max(1, held // math.prod(frames.RESOLUTIONS[self.resolution]))

    @property
    def values(self) -> int:
        pixels = self.frame_count * math.prod(frames.RESOLUTIONS[self.resolution])
        return -(-pixels // self.pixels_per_value)


class VideoTrial(Trial[VideoParams]):
    def setup(self) -> Metrics:
        params = self.task.params
        (path,) = self.task.datasets[_PHOTOGRAPH].values()
        read = read_numbers(path)
        photograph = read.values.reshape(read.shape).astype(np.uint8)
        self.pixels = frames.pan(photograph, params.resolution, params.frame_count).ravel()
        self.client = Client(self.bench.backend(), params)
        return self.client.set_up().measurements()

    def run(self, variant: str, round_number: int) -> Metrics:
        params = self.task.params
        pixels = np.roll(self.pixels, round_number)  # So that no stored answer passes.
        values = self.client.round_trip(variant, frames.pack(pixels, params.pixels_per_value))
        found = frames.unpack(values, params.pixels_per_value, self.pixels.size)
        if changed := np.count_nonzero(found != pixels):
            raise Wrong(f"{changed} of {self.pixels.size} pixels came back changed")
        return self.client.metrics | {"frames": params.frame_count, "max_error": 0}


class Video(Workload[VideoParams]):
    summary = "Packs video frames into ciphertexts, and recovers every pixel."
    Params = VideoParams
    UnitCosts = ClientCosts
    variants = VARIANTS
    main_stage = "encrypt"

    def input_datasets(self, params: VideoParams) -> list[str]:
        return [_PHOTOGRAPH]

    def skip_reason(self, task: Task[VideoParams], variant: str) -> str | None:
        bound = fresh_error_bound(task.params, variant in CLIENT_ENCODES)
        room = int(-math.log2(bound)) // 8
        if task.params.pixels_per_value > room:
            return f"the noise leaves room for {room} pixels in a value"
        return None

    def forecast(self, task: Task[VideoParams], variant: str) -> Forecast:
        return forecast_client(task, variant, task.params.values)

    def start(self, task: Task[VideoParams], bench: Bench) -> Trial[VideoParams]:
        return VideoTrial(task, bench)


WORKLOAD = Video()
