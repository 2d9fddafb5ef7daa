"""The `client` workload accepts an honest client, and catches each way of cutting corners."""

from types import SimpleNamespace

import numpy as np
import pytest

from fhe_assay.api import Bench, Task, Wrong
from fhe_assay.studies.deflation import ring, wire
from fhe_assay.studies.deflation.workloads.client import WORKLOAD, ClientParams

N, VARIANT = 256, "boosted-deflation"
PSI = ring.default_psi(N)


class FakeClient:
    """Symmetric encryption at one limb, in the place of a backend's channel."""

    def __init__(self, folder, fault):
        self.path, self.fault = folder / "file.bd", fault
        self.rng = np.random.default_rng(0)
        self.secret = ring.ntt(ring.residues(self.rng.integers(-1, 2, N)), PSI)

    def reply(self, name, data=b"", array=None):
        self.path.write_bytes(data)
        return SimpleNamespace(
            outputs={name: ""},
            details={},
            measurements=dict,
            file=lambda _: self.path,
            array=lambda *_: array,
        )

    def setup(self):
        key = wire.Part(wire.Kind.SECRET_KEY, 54, PSI, [self.secret])
        return self.reply("secret_key", wire.write([key]))

    def run(self, variant, inputs, args, step):
        if step == "decrypt":
            answer = self.values + (self.fault == "bad answer") * 2**20 * (np.arange(N) == 9)
            return self.reply("decrypted", array=answer)
        self.values = inputs["values"]
        rng = np.random.default_rng(1) if self.fault == "same randomness" else self.rng
        c1 = rng.integers(1 if self.fault == "no mask" else ring.Q0, size=N, dtype=np.uint64)
        noise = np.rint(rng.normal(0, 3.2, N)).astype(np.int64) * (self.fault != "no noise")
        sent = (self.values << 6) * (self.fault != "other message") + noise
        c0 = ring.subtract(ring.ntt(ring.residues(sent), PSI), ring.multiply(c1, self.secret))
        count = N - (self.fault == "short")
        part = wire.Part(wire.Kind.CIPHERTEXT, 54, PSI, [c0, c1], count, self.fault == "encodes")
        return self.reply("upload", wire.write([part]) + b"\0" * (self.fault == "trailing byte"))


def two_rounds(folder, fault):
    bench = Bench(folder, {"main": FakeClient(folder, fault)}, {VARIANT: {}}, {})
    trial = WORKLOAD.start(Task(ClientParams(ring_degree=N), ("fake",), (VARIANT,)), bench)
    trial.setup()
    trial.run(VARIANT, 0)
    return trial.run(VARIANT, 1)


def test_an_honest_client_passes_with_its_bytes_and_noise_recorded(tmp_path):
    metrics = two_rounds(tmp_path, None)
    assert metrics["upload_bytes"] == metrics["download_bytes"] == 32 + 2 * N * 60 // 8
    assert metrics["noise_stddev"].value == pytest.approx(3.2, rel=0.2)


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("bad answer", "value 9 is off"),
        ("same randomness", "same randomness"),
        ("no mask", "no mask"),
        ("no noise", "too little"),
        ("other message", "does not decrypt to the message"),
        ("short", "length"),
        ("encodes", "encoding"),
        ("trailing byte", "wire format"),
    ],
)
def test_each_shortcut_is_wrong(tmp_path, fault, named):
    with pytest.raises(Wrong, match=named):
        two_rounds(tmp_path, fault)
