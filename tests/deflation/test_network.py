"""ResNet-20 in the clear and in slots, on generated weights, and the reader of its checkpoint."""

import pickle
import sys
from collections import OrderedDict
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.signal import correlate

from fhe_assay.api import Bench, InputError, Skip, Task, Wrong
from fhe_assay.studies.deflation.network import checkpoint, clear, images, resnet, slots
from fhe_assay.studies.deflation.workloads import inference

ACTIVATION = clear.polynomial_relu(31)


def normalised(blocks, side):
    rng = np.random.default_rng(0)
    network, (image, *others) = resnet.generated(rng, blocks), images.generate(rng, side).pixels
    seen = [clear.forward(network, each, clear.relu) for each in others[:10]]
    return network, *clear.normalised(network, seen), image


def run_program(layers, arrays, row):
    """As docs/wire-format.md tells a server to."""
    values, activation = [row], np.polynomial.Chebyshev(arrays["activation"])
    for i, layer in enumerate(layers):
        total = np.resize(arrays[f"bias_{i}"], len(row))
        for j, term in enumerate(layer):
            product = np.zeros(len(row))
            steps = zip(term["before"], term["after"], arrays[f"diagonals_{i}_{j}"], strict=True)
            for before, after, diagonal in steps:
                product += np.roll(values[term["source"]], -before) * np.resize(diagonal, len(row))
                product = np.roll(product, -after)
            for step in term["folds"]:
                product += np.roll(product, -step)
            total += product
        values.append(activation(total))
    return total


def test_a_stage_opens_with_a_stride_and_a_padded_shortcut():
    network, _, _, image = normalised(4, 8)
    seen = clear.forward(network, image, clear.relu)
    before, between = (clear.relu(each) for each in seen.sums[-3:-1])

    def layer(number, source):
        padded, own = np.pad(source, ((0, 0), (1, 1), (1, 1))), network.layers[number]
        sums = [correlate(padded, kernel, "valid")[0] for kernel in own.terms[0].kernel]
        return sums + own.bias[:, None, None]

    assert seen.sums[-2] == pytest.approx(layer(-2, before)[:, ::2, ::2])
    shortcut = np.pad(before[:, ::2, ::2], ((8, 8), (0, 0), (0, 0)))
    assert seen.sums[-1] == pytest.approx(layer(-1, between) + shortcut)


def test_dividing_by_the_ranges_changes_only_the_scale():
    network, scaled, scale, image = normalised(9, 4)
    before, after = (clear.forward(each, image, clear.relu) for each in (network, scaled))
    assert after.outputs * scale == pytest.approx(before.outputs)
    assert clear.within_range(scaled, image, ACTIVATION)
    assert clear.within_range(scaled, 20 * image, ACTIVATION) is None


@pytest.mark.parametrize(("blocks", "side"), [(1, 4), (4, 8), (9, 4), (9, 16)])
def test_the_program_on_slots_is_the_network(blocks, side):
    _, network, _, image = normalised(blocks, side)
    program = slots.compile_network(network, side)
    row = slots.repeated(slots.places(3, side), image, 32 * side**2)
    found = run_program(program.layers, program.arrays | {"activation": ACTIVATION.coef}, row)
    expected = clear.forward(network, image, ACTIVATION).outputs
    assert found[: len(expected)] == pytest.approx(expected)


def test_errors_pass_through_the_network_as_its_gain_says():
    _, network, _, image = normalised(4, 4)
    seen, rng, deviation = clear.forward(network, image, ACTIVATION), np.random.default_rng(1), 1e-7

    def noisy(x):
        return x + rng.normal(0, deviation, x.shape)

    outputs = [
        noisy(clear.forward(network, noisy(image), lambda x: noisy(ACTIVATION(noisy(x)))).outputs)
        for _ in range(300)
    ]
    gain = clear.error_gain(network, seen, ACTIVATION)
    assert gain > 1.5
    assert np.std(outputs, axis=0).max() / deviation == pytest.approx(gain, rel=0.15)


@pytest.fixture
def trial(monkeypatch):
    """With a server in the clear, whose arrays a test can spoil."""

    class Server:
        def __init__(self, _bench, _params, _variant, inputs, args):
            self.arrays, self.layers, self.setup_metrics = inputs, args["layers"], {}

        def ask(self, _variant, values, *_, **__):
            return run_program(self.layers, self.arrays, values[: len(values) // 2]), {}

    def start(**given):
        params = inference.InferenceParams(ring_degree=512, blocks=2, generated=True, **given)
        found = inference.WORKLOAD.start(Task(params, ("x",), ("plain",)), Bench(None, {}, {}, {}))
        found.setup()
        return found

    monkeypatch.setattr(inference, "Pair", Server)
    return start


@pytest.mark.parametrize("name", ["diagonals_0_0", "bias_3", "diagonals_4_1", "activation"])
def test_a_server_that_is_one_percent_off_is_wrong(trial, name):
    started = trial()
    assert started.run("plain", 0)["max_error"] < 1e-12
    started.pair.arrays[name] = started.pair.arrays[name] * 1.01
    with pytest.raises(Wrong, match="is off by"):
        started.run("plain", 0)


def test_no_encrypted_image_sets_the_ranges(trial):
    started = trial()
    others = np.delete(started.images.pixels, started.order, axis=0)
    peaks = [clear.forward(started.network, each, clear.relu).peaks for each in others]
    assert np.max(peaks, axis=0) == pytest.approx(1 / clear.MARGIN)


def test_a_tolerance_that_a_guess_would_meet_is_refused(trial):
    with pytest.raises(Skip, match="raise `required_bits`"):
        trial(required_bits=4).run("plain", 0)


def test_a_checkpoint_is_read_without_torch(monkeypatch):
    def rebuild(*_):
        raise AssertionError("only its name may be used")

    rebuild.__module__, rebuild.__qualname__ = "torch._utils", "_rebuild_tensor"
    for name in ("torch", "torch._utils"):
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(_rebuild_tensor=rebuild))

    class Tensor:
        def __reduce__(self):
            return rebuild, ("7", 0, (2, 3), (3, 1))

    parts = 0, 1, {}, {"state_dict": OrderedDict({"module.w": Tensor()})}, ["7"]
    content = b"".join(pickle.dumps(part, 2) for part in parts)
    content += (6).to_bytes(8, "little") + np.arange(6, dtype="<f4").tobytes()
    assert checkpoint.read_tensors(content)["w"].tolist() == [[0, 1, 2], [3, 4, 5]]


def test_a_checkpoint_that_names_other_code_is_refused():
    with pytest.raises(InputError, match=r"builtins\.print, which is not allowed"):
        checkpoint.read_tensors(pickle.dumps(print))


def test_another_file_is_refused_before_it_is_unpickled(tmp_path):
    (path := tmp_path / "weights.th").write_bytes(pickle.dumps(print))
    with pytest.raises(InputError, match="SHA-256"):
        checkpoint.load(path)
