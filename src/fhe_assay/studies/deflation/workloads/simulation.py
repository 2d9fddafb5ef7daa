"""The FPGA cores, cycle by cycle, against their software model."""

from typing import ClassVar

import numpy as np

from fhe_assay.api import Bench, Forecast, Metrics, Model, Task, Trial, Variant, Workload, Wrong
from fhe_assay.studies.deflation import ring
from fhe_assay.studies.deflation.hardware import model
from fhe_assay.studies.deflation.hardware.design import TUNED, TUNED_64, CoreParams, core_of

# Δ/2 is above the largest possible noise, 21·(2N + 1), so decryption must be exact.
SHIFT = 24
# A second encryption shows that the noise stream runs on as the model's does.
MESSAGES = 2


def require_equal(what: str, found: ring.Residues, expected: ring.Residues) -> None:
    if differing := np.count_nonzero(found != expected):
        raise Wrong(f"{differing} of {expected.size} words differ from {what}")


class SimulationTrial(Trial[CoreParams]):
    def setup(self) -> Metrics:
        self.psi = ring.default_psi(self.task.params.ring_degree)
        return self.bench.backend().setup(args={"psi": self.psi}).measurements()

    def run(self, variant: str, round_number: int) -> Metrics:
        degree, core = self.task.params.ring_degree, self.bench.backend()
        rng = self.task.rng("simulation", round_number)
        cipher = core_of(variant, self.task.params.butterflies).cipher
        key_seed, noise_seed, pk1_seed = (rng.bytes(cipher.SEED_BYTES) for _ in range(3))
        pk1 = model.expand_pk1(cipher(pk1_seed), degree)
        secret, pk0 = model.make_keys(cipher(key_seed), pk1, self.psi)
        messages = rng.integers(-(2 ** (58 - SHIFT)), 2 ** (58 - SHIFT), (MESSAGES, degree))

        inputs = {
            "words": np.array([[message.view(np.uint64), pk0] for message in messages]),
            "seeds": np.frombuffer(noise_seed + pk1_seed, np.uint8),
        }
        encryption = core.run(variant, inputs, step="encrypt", args={"shift": SHIFT})
        ciphertexts = encryption.array("words", (MESSAGES, 2, degree))
        stream = cipher(noise_seed)
        expected = [model.encrypt(stream, m << SHIFT, pk0, pk1, self.psi) for m in messages]
        require_equal("the model's ciphertexts", ciphertexts, np.array(expected))

        # With no shift, the comparison takes in every bit of the noise too.
        inputs = {"words": np.array([[secret, *ciphertexts[-1]]])}
        decryption = core.run(variant, inputs, step="decrypt", args={"shift": 0})
        noisy = decryption.array("words", (1, 1, degree)).ravel()
        plain = ring.decrypt(ciphertexts[-1][0], ciphertexts[-1][1], secret, self.psi)
        require_equal("the model's decryption", noisy, plain.view(np.uint64))
        rounded = (noisy.view(np.int64) + 2 ** (SHIFT - 1)) >> SHIFT
        require_equal("the message", rounded.view(np.uint64), messages[-1].view(np.uint64))
        return {**encryption.measurements(), **decryption.measurements()}


class SimulationCosts(Model):
    round_seconds: float = 8
    """At ring degree 2^16."""
    compile_seconds: float = 6
    butterfly_seconds: float = 2
    """What each butterfly of a core adds to compiling."""
    memory_gb: float = 0.6


class Simulation(Workload[CoreParams]):
    summary = "Counts an FPGA core's cycles, and compares its every word with a software model."
    Params = CoreParams
    UnitCosts = SimulationCosts
    variants: ClassVar = {
        "boosted-deflation": Variant("Algorithms 4 and 5 in the paper's architecture"),
        TUNED: Variant("a 128-bit generator, transforms beside the packets, and 128-bit ports"),
        TUNED_64: Variant("the tuned core with the paper's ports of 64 bits"),
    }
    main_stage = "encrypt"

    def forecast(self, task: Task[CoreParams], variant: str) -> Forecast:
        params, costs = task.params, task.unit_costs(SimulationCosts)
        seconds = 1 + costs.round_seconds * params.ring_degree / 2**16
        compiling = costs.compile_seconds + costs.butterfly_seconds * params.butterflies
        return Forecast(seconds, costs.memory_gb, compiling)

    def start(self, task: Task[CoreParams], bench: Bench) -> Trial[CoreParams]:
        return SimulationTrial(task, bench)


WORKLOAD = Simulation()
