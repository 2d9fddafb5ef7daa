"""Real clients and servers at a toy ring, beyond what the conformance suite asks."""

import sys
from contextlib import contextmanager

import numpy as np
import pytest

from fhe_assay.api import BackendError, Bench, Skip, Task
from fhe_assay.provision.build import ensure_built
from fhe_assay.running.connection import Connection, Launch
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.studies.deflation import frames, ring, wire
from fhe_assay.studies.deflation.parties import Pair
from fhe_assay.studies.deflation.techniques import RingParams
from fhe_assay.studies.deflation.workloads import inference, offload
from fhe_assay.workload import catalog

pytestmark = pytest.mark.native
N, VARIANT = 1024, "boosted-deflation"
IDENTITY = {"polynomial": [0, 1, 0]}
PARAMS = RingParams(ring_degree=N)
SERVERS = ["lattigo", "openfhe-cpp"]


@contextmanager
def started(name, role, folder, params=PARAMS, workload="offload"):
    backend = catalog.backends([])[name]
    ensure_built(backend, 1)
    launch = Launch(name, backend.expand(backend.manifest.run), backend.environment(1))
    fields = {"variants": [VARIANT], "threads": 1, "params": params.model_dump()}
    opening = SetupRequest(workload=workload, role=role, args={}, inputs={}, **fields)
    channel = Connection(launch, opening, folder / role, sys.__stderr__.buffer, 300)
    try:
        yield channel
    finally:
        channel.close()


@pytest.fixture(scope="module", params=SERVERS)
def pair(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    with (
        started("c-client", "client", folder) as client,
        started(request.param, "server", folder) as server,
    ):
        yield Pair(Bench(folder, {"client": client, "server": server}, {}, {}), PARAMS, VARIANT)


@contextmanager
def offloading(name, folder, variant, **given):
    params = offload.OffloadParams(ring_degree=N, **given)
    with (
        started(name, "client", folder, params) as client,
        started(name, "server", folder, params) as server,
    ):
        bench = Bench(folder, {"client": client, "server": server}, {}, {})
        trial = offload.WORKLOAD.start(Task(params, (name,), (variant,)), bench)
        trial.setup()
        yield trial


def test_prescaling_brings_an_ordinary_bootstrap_level_with_the_small_one(tmp_path):
    with offloading("lattigo", tmp_path, "boost", log_scale=53) as trial:
        tuned, small = (trial.run(v, 0)["mean_precision_bits"] for v in ("boost", VARIANT))
        plan = trial.task.params.plan(trial.messages(0))
        found, _ = trial.pair.ask(
            "boost", plan.values, "evaluate", plan.args, answers=N, reorder=False
        )
    as_sent = -np.log2(np.abs(found - plan.expected).mean())
    assert tuned > as_sent + 2
    assert tuned == pytest.approx(small, abs=2)


@pytest.mark.parametrize(
    "given",
    [
        {"limbs": 2},
        {"limbs": 2, "polynomial": [0, 0, -2]},
        {"limbs": 2, "polynomial": [0.5, 1, 0]},
        {"limbs": 2, "function": "window"},
        {"limbs": 3, "polynomial": [0, 1, 0.3]},
    ],
)
def test_plain_answers_from_the_fewest_limbs(tmp_path, given):
    with offloading("seal", tmp_path, "plain", required_bits=30, **given) as trial:
        assert trial.run("plain", 0)["upload_limbs"] == given["limbs"]


def test_the_whole_network_runs_on_an_upload_of_one_limb(tmp_path):
    params = inference.InferenceParams(ring_degree=512, degree=31, generated=True)
    with (
        started("lattigo", "client", tmp_path, params, "inference") as client,
        started("lattigo", "server", tmp_path, params, "inference") as server,
    ):
        bench = Bench(tmp_path, {"client": client, "server": server}, {}, {})
        trial = inference.WORKLOAD.start(Task(params, ("lattigo",), (VARIANT,)), bench)
        trial.setup()
        measured = trial.run(VARIANT, 0)
    assert (measured["upload_limbs"], measured["bootstraps"]) == (1, 18)
    assert measured["max_error"] < measured["allowed_error"].value


def test_a_function_too_deep_for_its_limbs_is_skipped(tmp_path):
    with (
        offloading("seal", tmp_path, "plain", limbs=2, polynomial=[0, 1, 0.3]) as trial,
        pytest.raises(Skip, match="`limbs` of 3"),
    ):
        trial.run("plain", 0)


@pytest.mark.parametrize("name", SERVERS)
def test_the_public_key_is_made_to_match_a_clients_pk1(name, tmp_path):
    pk1 = np.random.default_rng(0).integers(ring.Q0, size=N, dtype=np.uint64)
    with started(name, "server", tmp_path) as server:
        keys = server.setup({"pk1": pk1})
    (secret,) = wire.read(keys.file("secret_key").read_bytes(), wire.Kind.SECRET_KEY)
    (public,) = wire.read(keys.file("public_key").read_bytes(), wire.Kind.PUBLIC_KEY)
    assert np.array_equal(public.polynomials[1], pk1)
    error = ring.decrypt(*public.polynomials, *secret.polynomials, secret.psi)
    assert error.std() == pytest.approx(3.2, rel=0.15)


def test_three_pixels_in_a_value_survive_a_bootstrap(pair):
    pixels = np.random.default_rng(0).integers(256, size=3 * N, dtype=np.uint8)
    pixels[:6] = 0, 0, 0, 255, 255, 255
    values = frames.pack(pixels, 3)
    found, _ = pair.ask(VARIANT, values, "evaluate", IDENTITY, answers=N, reorder=False)
    assert np.array_equal(frames.unpack(found, 3, 3 * N), pixels)


def test_no_key_is_left_in_the_servers_folder(pair):
    files = [path for path in pair.server.folder.rglob("*") if path.is_file()]
    assert [path for path in files if "upload" not in path.name] == []


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda data: data[:-1], "shorter"),
        (lambda data: data + b"\0", "longer"),
        (lambda data: data[:7] + b"\x28" + data[8:], "scale"),
        (lambda data: data[:9] + b"\1" + data[10:], "encoding"),
        (lambda data: data[:32] + b"\xff" * 8 + data[40:], "not below the modulus"),
    ],
)
def test_a_damaged_upload_is_refused(pair, damage, named):
    upload = pair.client.encrypt(VARIANT, np.ones(3))
    upload.write_bytes(damage(upload.read_bytes()))
    with pytest.raises(BackendError, match=named):
        pair.server.run(VARIANT, {"upload": upload}, IDENTITY, "evaluate")
