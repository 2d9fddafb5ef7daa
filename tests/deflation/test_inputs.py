"""Scaling, functions, frames and training in the clear."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from fhe_assay.api import DataSpec, InputError, Skip, Task, Wrong
from fhe_assay.provision.pinned import fetch_dataset
from fhe_assay.studies.deflation import digits, frames, regression
from fhe_assay.studies.deflation.functions import plan_polynomial, plan_window
from fhe_assay.studies.deflation.message import Message, Source, accuracy, covering_scale
from fhe_assay.studies.deflation.workloads import offload, training, video
from fhe_assay.workload import catalog


def source(folder, text):
    (path := folder / "data.txt").write_text(text)
    data = DataSpec(file="data.txt")
    return Source(Task(offload.OffloadParams(), ("any",), (), data=data, files={"data.txt": path}))


@pytest.mark.parametrize(("bound", "scale"), [(0, 1), (1, 1), (1.01, 2), (1500, 2048), (0.2, 0.25)])
def test_the_scale_is_the_least_power_of_two_that_covers(bound, scale):
    assert covering_scale(bound) == scale


def test_data_is_scaled_into_the_range_without_loss(tmp_path):
    message = source(tmp_path, "1500\n-0.1\n3\n").draw(0)
    assert message.scale == 2048
    assert (message.values * 2048).tolist() == [1500, -0.1, 3]


def test_zeros_are_left_as_they_are(tmp_path):
    assert source(tmp_path, "0\n0\n").draw(0).scale == 1


def test_data_whose_square_would_overflow_is_refused(tmp_path):
    with pytest.raises(InputError, match="within ±1e"):
        source(tmp_path, "1\n1e200\n")


@given(st.lists(st.integers(-1000, 1000), min_size=3, max_size=3), st.integers(-20, 20))
def test_the_servers_polynomial_gives_the_datas_and_stays_in_range(coefficients, exponent):
    message = Message(np.linspace(-1, 1, 9), 2.0**exponent)
    plan = plan_polynomial(coefficients, message)
    (a, b, c), x = plan.args["polynomial"], plan.values
    assert plan.expected == pytest.approx(a + b * x + c * x * x, abs=1e-12)
    assert np.abs(plan.expected).max() <= 2


def test_a_window_wraps_around_each_padded_row():
    plan = plan_window([1, 10], Message(np.array([1, 2, 3, 4, 5]) / 8, 8), ring_degree=8)
    assert (plan.expected * plan.scale).tolist() == [21, 32, 43, 14, 5, 0, 0, 50]


def test_an_answer_that_is_not_a_number_is_wrong():
    with pytest.raises(Wrong):
        accuracy(np.array([0, np.nan]), np.zeros(2), 1)


@given(st.binary(min_size=1, max_size=40), st.integers(1, 5), st.floats(-0.99, 0.99))
def test_pixels_survive_an_error_under_half_a_step(content, to_a_value, share):
    pixels = np.frombuffer(content, np.uint8)
    values = frames.pack(pixels, to_a_value)
    assert np.abs(values).max() <= 1
    disturbed = values + share * 2.0 ** (-8 * to_a_value)
    assert np.array_equal(frames.unpack(disturbed, to_a_value, len(pixels)), pixels)


def test_more_pixels_than_the_noise_allows_are_skipped():
    task = Task(video.VideoParams(pixels_per_value=4), ("any",), ())
    assert video.WORKLOAD.skip_reason(task, "boosted-deflation") is None
    assert "room for 3" in video.WORKLOAD.skip_reason(task, "plain")


@pytest.mark.parametrize(
    ("params", "named"),
    [
        ({"ring_degree": 3000}, "power of two"),
        ({"ring_degree": 256}, "at least 512"),
        ({"batch": 100}, "no multiple of 256"),
        ({"images": "mnist-5k", "steps": 4}, "of 800 images"),
    ],
)
def test_training_that_does_not_fit_is_refused(params, named):
    with pytest.raises(ValidationError, match=named):
        training.TrainingParams(**params)


@pytest.fixture(scope="module")
def images():
    return fetch_dataset(catalog.dataset("mnist-5k"))


def test_the_cubic_trains_as_the_true_sigmoid_does(images):
    train, test = digits.load(images)
    assert (len(train.signs), len(test.signs)) == (digits.TRAINING_IMAGES["mnist-5k"], 200)
    z, held_out = (regression.signed_samples(d, train.pixels.mean(axis=0)) for d in (train, test))
    batches = np.random.default_rng(0).permutation(z)[:768].reshape(12, 64, -1)
    exact = np.zeros(regression.SAMPLE_SLOTS)
    for batch in batches:
        exact += 1 / (1 + np.exp(batch @ exact)) @ batch / 64
    cubic = regression.descend(batches, regression.step_polynomial(1, 64)).weights
    assert cubic @ exact / np.linalg.norm(cubic) / np.linalg.norm(exact) > 0.98
    assert regression.share_right(held_out, cubic) > 0.85


def test_weights_that_leave_the_range_stop_training_before_any_key_is_made(images):
    params = training.TrainingParams(images="mnist-5k", steps=3, learning_rate=1e200)
    task = Task(params, ("any",), (), datasets={"mnist-5k": images})
    with pytest.raises(Skip, match="lower `learning_rate`"):
        training.WORKLOAD.start(task, bench=None).setup()


def test_a_scale_too_small_for_the_required_precision_is_skipped():
    def reason(**params):
        task = Task(offload.OffloadParams(ring_degree=2048, **params), ("seal",), ("plain",))
        return offload.WORKLOAD.skip_reason(task, "plain")

    assert "log_scale 30 and ring_degree 2048 the noise may leave only 12 bits" in reason(
        log_scale=30
    )
    assert reason(log_scale=30, required_bits=12) is None
    assert reason(log_scale=34) is None


def test_only_encoded_uniform_values_are_prescaled_unasked():
    def factor(variant, data=None, **params):
        task = Task(offload.OffloadParams(**params), ("any",), (), data=data)
        return offload.prescale(task, variant)

    assert [factor(v) for v in ("boost", "naive", "boosted-deflation")] == [102, 102, 1]
    assert factor("boost", ring_degree=2048, log_scale=53) == 25
    # Constant data encodes to one coefficient of full size.
    assert factor("boost", DataSpec(file="data.txt")) == 1
    assert factor("boost", DataSpec(file="data.txt"), prescale=8) == 8


def test_a_short_chain_is_for_plain_alone():
    task = Task(offload.OffloadParams(limbs=2), ("seal",), ())
    assert offload.WORKLOAD.skip_reason(task, "plain") is None
    assert "`plain` alone" in offload.WORKLOAD.skip_reason(task, "deflate")
