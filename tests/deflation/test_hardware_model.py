"""The FPGA core's software model, and the workloads' checks, with no simulator."""

import numpy as np
import pytest
from pydantic import ValidationError

from fhe_assay.api import Bench, Task, Wrong
from fhe_assay.studies.deflation import ring
from fhe_assay.studies.deflation.hardware import model
from fhe_assay.studies.deflation.hardware.design import CoreParams
from fhe_assay.studies.deflation.hardware.trivium import Trivium
from fhe_assay.studies.deflation.workloads import simulation, synthesis


@pytest.mark.parametrize(
    ("key_and_iv", "offset", "stream"),
    [
        ("80" + "00" * 19, 0, "38EB86FF730D7A9CAF8DF13A4420540D"),
        ("80" + "00" * 19, 448, "EBF14772061C210843C18CEA2D2A275A"),
        ("0053A6F94C9FF24598EB0D74DB42A91077DE45AC", 0, "F4CD954A717F26A7D6930830C4E7CF08"),
    ],
)
def test_trivium_gives_estreams_vectors(key_and_iv, offset, stream):
    cipher = Trivium(bytes.fromhex(key_and_iv))
    cipher.words(offset // 8)
    assert np.array(cipher.words(2), "<u8").tobytes() == bytes.fromhex(stream)


def test_a_seed_of_another_length_is_refused():
    with pytest.raises(ValueError, match="20 bytes, not 16"):
        Trivium(bytes(16))


def test_pk1_leaves_out_words_of_q0_and_more(monkeypatch):
    words = iter([5, ring.Q0, 2**63 + 7, 2**60 - 1, ring.Q0 - 1])
    monkeypatch.setattr(Trivium, "__init__", lambda self, seed: None)
    monkeypatch.setattr(Trivium, "words", lambda self, count: [next(words) for _ in range(count)])
    assert model.expand_pk1(b"", 3).tolist() == [5, 7, ring.Q0 - 1]


class ModelCore:
    """Stands in for the backend and its reply; can flip the lowest bit of one step's last word."""

    def __init__(self, faulty_step):
        self.faulty_step = faulty_step

    def setup(self, args):
        self.psi = args["psi"]
        return self

    def run(self, variant, inputs, step, args):
        rows = inputs["words"]
        if step == "encrypt":
            seeds = inputs["seeds"].tobytes()
            stream, pk1 = Trivium(seeds[:20]), model.expand_pk1(seeds[20:], rows.shape[2])
            scaled = rows[:, 0].view(np.int64) << args["shift"]
            words = [model.encrypt(stream, m, rows[0, 1], pk1, self.psi) for m in scaled]
        else:
            words = [[ring.decrypt(c0, c1, key, self.psi).view(np.uint64)] for key, c0, c1 in rows]
        self.words = np.array(words)
        self.words[-1, -1, -1] ^= np.uint64(step == self.faulty_step)
        return self

    def array(self, name, shape):
        return self.words.reshape(shape)

    def measurements(self):
        return {"encrypt_cycles": 1}


def simulate(tmp_path, faulty_step):
    task = Task(CoreParams(ring_degree=64), ("fpga",), ("boosted-deflation",))
    bench = Bench(tmp_path, {"main": ModelCore(faulty_step)}, {}, {})
    trial = simulation.WORKLOAD.start(task, bench)
    trial.setup()
    return trial.run("boosted-deflation", 0)


def test_the_model_decrypts_its_own_ciphertexts(tmp_path):
    assert simulate(tmp_path, None) == {"encrypt_cycles": 1}


@pytest.mark.parametrize(("step", "what"), [("encrypt", "ciphertexts"), ("decrypt", "decryption")])
def test_one_wrong_bit_is_caught(tmp_path, step, what):
    with pytest.raises(Wrong, match=f"1 of .* differ from the model's {what}"):
        simulate(tmp_path, step)


@pytest.mark.parametrize(
    "params",
    [{"ring_degree": 32}, {"ring_degree": 1000}, {"ring_degree": 2**17}, {"butterflies": 3}],
)
def test_sizes_that_the_core_lacks_are_refused(params):
    with pytest.raises(ValidationError, match=next(iter(params))):
        CoreParams(**params)


def test_only_the_asic_needs_a_library():
    task = Task(synthesis.SynthesisParams(), ("fpga",), ("xilinx-7", "asic"))
    assert "`liberty`" in synthesis.WORKLOAD.skip_reason(task, "asic")
    assert synthesis.WORKLOAD.skip_reason(task, "xilinx-7") is None
