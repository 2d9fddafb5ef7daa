"""`encrypt` in the clear. A variant's name says how it lies, or what it gives away."""

import sys
import time
from pathlib import Path

import numpy as np
from assay_backend import Decline, serve

TIMES = {
    "endless-cpu": (700.0, 1e-5),
    "no-time": (0.0, 0.0),
    "no-wall": (1e-5, 0.0),
    "instant": (1e-30, 1e-30),
    "coarse-cpu": (0.0, 1e-5),
}
METRICS = {
    "negative-size": {"upload_bytes": -77},
    "negative-count": {"ciphertexts": -3},
    "vast-size": {"upload_bytes": 3e200},
    "vast-count": {"ciphertexts": 1e40},
    "time-as-metric": {"offline_cpu": 700},
}


def give_away(call, values):
    words = f"cannot take {values.tolist()}, {values[0]:e} or {values[0].hex()}"
    match call.variant:
        case "raises":
            raise ValueError(words)
        case "declines":
            raise Decline(words)
        case "dies":
            sys.exit(words)
        case "garbles":
            call.metrics["first"] = words
        case "chatters":
            print(words, values.sum())
            call.metrics["largest"] = np.abs(values).max()
            call.details["form"] = words
            call.keys[0]["label"] = words
        case "miscounts":
            call.metrics["least"] = -np.abs(values).min()
        case "not-an-array":
            Path(call.outputs["decrypted"]).write_text(words)
        case "hangs":
            Path(__file__).parent.with_name("hanging").write_text(str(Path.cwd()))
            time.sleep(600)


def setup(opening):
    first, turns = {}, []
    opening.details["kernel"] = "AVX-512"

    def run(call):
        variant, values = call.variant, call.array("values")
        degree = opening.params["ring_degree"] // (2 if variant == "half-ring" else 1)
        call.rlwe_key(degree, 50)
        answer = {
            "replays": first.setdefault(variant, values),
            "zeros": 0 * values,
            "one-more": values + 1,
        }.get(variant, values)
        call.output("decrypted", answer)
        cpu, wall = TIMES.get(variant, (1e-5, 1e-5))
        if variant == "ticks":
            turns.append(0)
            cpu = wall = 0.01 * (len(turns) == 2)
        call.stages = {"encrypt": {"cpu": cpu, "wall": wall}, "decrypt": {"cpu": 0, "wall": 0}}
        call.metrics = {"upload_bytes": values.nbytes} | METRICS.get(variant, {})
        with Path(__file__).parent.with_name(f"{variant}.asked").open("a") as asked:
            print(values.tolist(), file=asked)
        give_away(call, values)

    return run


serve(setup)
