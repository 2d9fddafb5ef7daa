"""Real clients and servers at a toy ring, beyond what the conformance suite asks."""

import sys
from contextlib import contextmanager

import numpy as np
import pytest

from fhe_assay import catalog
from fhe_assay.api import BackendError, Bench, Channel
from fhe_assay.provision.build import ensure_built
from fhe_assay.running.channel import Launch
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.studies.deflation import frames
from fhe_assay.studies.deflation.parties import Pair
from fhe_assay.studies.deflation.techniques import RingParams

pytestmark = pytest.mark.native
N, VARIANT = 1024, "boosted-deflation"
IDENTITY = {"polynomial": [0, 1, 0]}


@contextmanager
def connected(folder, client, server, variant):
    params, channels = RingParams(ring_degree=N), {}
    try:
        for role, name in (("client", client), ("server", server)):
            backend = catalog.backends([])[name]
            ensure_built(backend, 1)
            launch = Launch(name, backend.expand(backend.manifest.run), backend.environment(1))
            opening = SetupRequest(
                workload="offload",
                role=role,
                variants=[variant],
                threads=1,
                params=params.model_dump(),
                args={},
                inputs={},
            )
            channels[role] = Channel(launch, opening, folder / role, sys.__stderr__.buffer, 300)
        yield Pair(Bench(folder, channels, {}, {}), params, variant)
    finally:
        for channel in channels.values():
            channel.close()


@pytest.fixture(scope="module", params=["lattigo"])
def pair(request, tmp_path_factory):
    with connected(tmp_path_factory.mktemp("pair"), "c-client", request.param, VARIANT) as pair:
        yield pair


def test_three_pixels_in_a_value_survive_a_bootstrap(pair):
    pixels = np.random.default_rng(0).integers(256, size=3 * N, dtype=np.uint8)
    pixels[:6] = 0, 0, 0, 255, 255, 255
    values = frames.pack(pixels, 3)
    found, _ = pair.ask(VARIANT, values, "evaluate", IDENTITY, answers=N, reorder=False)
    assert np.array_equal(frames.unpack(found, 3, 3 * N), pixels)


def test_no_file_in_the_servers_folder_outlives_the_set_up(pair):
    assert not [path for path in pair.server.folder.rglob("*") if path.is_file()]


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
