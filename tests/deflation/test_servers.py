"""Real clients and servers at a toy ring, beyond what the conformance suite asks."""

import sys
from contextlib import contextmanager

import numpy as np
import pytest

from fhe_assay.api import BackendError, Bench
from fhe_assay.provision.build import ensure_built
from fhe_assay.running.connection import Connection, Launch
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.studies.deflation import frames, ring, wire
from fhe_assay.studies.deflation.parties import Pair
from fhe_assay.studies.deflation.techniques import RingParams
from fhe_assay.workload import catalog

pytestmark = pytest.mark.native
N, VARIANT = 1024, "boosted-deflation"
IDENTITY = {"polynomial": [0, 1, 0]}
PARAMS = RingParams(ring_degree=N)
SERVERS = ["lattigo", "openfhe-cpp"]


@contextmanager
def started(name, role, folder):
    backend = catalog.backends([])[name]
    ensure_built(backend, 1)
    launch = Launch(name, backend.expand(backend.manifest.run), backend.environment(1))
    fields = {"variants": [VARIANT], "threads": 1, "params": PARAMS.model_dump()}
    opening = SetupRequest(workload="offload", role=role, args={}, inputs={}, **fields)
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
