"""A throwaway backend. It encrypts nothing; a variant's name says how it misbehaves."""

import atexit
import os
import signal
import sys
import time
from pathlib import Path

import numpy as np
from assay_backend import Decline, serve

# Invented times, far below any real request's, so that no test depends on a clock.
SECONDS = {"slow": 4e-6, "fast": 1e-6}
THREAD_VARIABLES = ("OMP_NUM_THREADS", "RAYON_NUM_THREADS", "GOMAXPROCS", "OPENBLAS_NUM_THREADS")


def note(event):
    if journal := os.environ.get("TOY_JOURNAL"):
        with Path(journal).open("a") as stream:
            print(event, os.getpid(), file=stream)


def misbehave(call):
    match call.variant:
        case "crash":
            os.kill(os.getpid(), signal.SIGSEGV)
        case "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        case "hang":
            note("hang")
            time.sleep(3600)
        case "linger":
            time.sleep(0.3)
        case "raises":
            raise RuntimeError("out of primes")
        case "declines":
            raise Decline("not today")
        case "greedy":
            atexit.register(lambda: np.ones(300 << 20, np.uint8).sum())
        case "threads":
            call.metrics |= {name.lower(): int(os.environ[name]) for name in THREAD_VARIABLES}


def square(call):
    values = call.array("values")
    note(call.variant)
    misbehave(call)
    answers = {"answers-42": np.full_like(values, 42), "short": values[1:] ** 2}
    if call.variant != "silent":
        call.output("squares", answers.get(call.variant, values**2))
    seconds = {"boasts": -1.0, "dawdles": 1e4}.get(call.variant, SECONDS.get(call.variant, 2e-6))
    seconds *= 1 + int(values[0]) / 1000
    call.stages["evaluate"] = {"cpu": seconds, "wall": seconds}


def relay(call):
    mask = os.getpid()  # Known to this process alone.
    with call.timed(call.step):
        if call.step == "encrypt":
            call.output("upload", call.array("values") + mask)
        elif call.step == "evaluate":
            call.output("answer", 2 * call.array("upload"))
        else:
            call.output("doubled", call.array("answer") - 2 * mask)


def setup(call):
    note("start")
    atexit.register(note, "end")
    print("library chatter", file=sys.stderr)
    call.rlwe_key(call.params.get("ring_degree", 8192), call.params.get("modulus_bits", 200))
    return {"square": square, "relay": relay}[call.request["workload"]]


serve(setup, build="toy 1")
