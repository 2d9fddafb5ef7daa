"""The FPGA cores' software model, and the workloads' checks, with no simulator."""

import numpy as np
import pytest
from pydantic import ValidationError

from fhe_assay.api import Bench, Task, Wrong
from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_run
from fhe_assay.schema.yaml_file import dump_yaml
from fhe_assay.studies.deflation import ring
from fhe_assay.studies.deflation.hardware import model
from fhe_assay.studies.deflation.hardware.design import CoreParams, core_of
from fhe_assay.studies.deflation.hardware.trivium import Kreyvium, Trivium
from fhe_assay.studies.deflation.workloads import simulation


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


@pytest.mark.parametrize(
    ("key_and_iv", "stream"),
    [
        # That of its designers' reference code, and then those of tfhe-rs.
        ("55" * 16 + "11" * 16, "91C5ED009B"),
        ("00" * 32, "26DCF1F4BC0F1922"),
        ("01" + "00" * 31, "4FD421D4DA3D2C8A"),
        ("00" * 16 + "01" + "00" * 15, "C9217BA0D762ACA1"),
        ("0053A6F94C9FF24598EB0000000000000D74DB42A91077DE45AC000000000000", "D1F0303482061111"),
    ],
)
def test_kreyvium_gives_the_published_vectors(key_and_iv, stream):
    (word,) = Kreyvium(bytes.fromhex(key_and_iv)).words(1)
    assert word.to_bytes(8, "little").startswith(bytes.fromhex(stream))


def test_kreyvium_runs_on_between_calls():
    whole, parts = (Kreyvium(bytes(range(32))) for _ in range(2))
    assert whole.words(5) == parts.words(1) + parts.words(4)


@pytest.mark.parametrize(("cipher", "size"), [(Trivium, 20), (Kreyvium, 32)])
def test_a_seed_of_another_length_is_refused(cipher, size):
    with pytest.raises(ValueError, match=f"{cipher.__name__} seed has {size} bytes, not 16"):
        cipher(bytes(16))


@pytest.mark.parametrize(
    ("cipher", "kept"), [(Trivium, [5, 7, 8, ring.Q0 - 1]), (Kreyvium, [7, 8, 1, 2])]
)
def test_pk1_leaves_out_blocks_with_a_word_of_q0_or_more(cipher, kept):
    words = iter([5, ring.Q0, 2**63 + 7, 8, 2**60 - 1, ring.Q0 - 1, 1, 2])
    stream = cipher(bytes(cipher.SEED_BYTES))
    stream.words = lambda count: [next(words) for _ in range(count)]
    assert model.expand_pk1(stream, 4).tolist() == kept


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
            cipher = Kreyvium if variant.startswith("tuned") else Trivium
            stream = cipher(seeds[: cipher.SEED_BYTES])
            pk1 = model.expand_pk1(cipher(seeds[cipher.SEED_BYTES :]), rows.shape[2])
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


def simulate(tmp_path, faulty_step, variant="tuned"):
    task = Task(CoreParams(ring_degree=64), ("fpga",), (variant,))
    bench = Bench(tmp_path, {"main": ModelCore(faulty_step)}, {}, {})
    trial = simulation.WORKLOAD.start(task, bench)
    trial.setup()
    return trial.run(variant, 0)


@pytest.mark.parametrize("variant", simulation.WORKLOAD.variants)
def test_the_model_decrypts_its_own_ciphertexts(tmp_path, variant):
    assert simulate(tmp_path, None, variant) == {"encrypt_cycles": 1}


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


def test_ports_are_wide_only_where_the_butterflies_keep_up():
    assert [core_of("tuned", count).port_bits for count in (1, 2, 4, 8)] == [64, 64, 128, 128]
    assert core_of("tuned-64", 8).port_bits == core_of("boosted-deflation", 8).port_bits == 64


@pytest.mark.parametrize(
    ("variant", "liberty", "datasets"),
    [("asic", None, ["asap7"]), ("asic", "own.lib", []), ("xilinx-7", None, [])],
)
def test_only_the_asic_without_a_library_of_its_own_waits_for_asap7(
    tmp_path, variant, liberty, datasets
):
    (tmp_path / "own.lib").write_text("library (own) {}")
    experiment = {"workload": "synthesis", "backends": ["fpga"], "variants": [variant]}
    study = {"study": "mine", "experiments": [experiment | {"params": {"liberty": liberty}}]}
    (path := tmp_path / "study.yaml").write_text(dump_yaml(study))
    (job,) = plan_run(Options(config=path, workdir=tmp_path, dry_run=True)).jobs.values()
    assert (job.datasets, list(job.variants)) == (datasets, [variant])
    assert ("dataset:asap7" in job.case.sources) == bool(datasets)
