"""Parameters at the edge of what a library takes: each is right, or declined by name."""

import json
import re
import sys

import pytest

from fhe_assay.api import Bench, Skip, Task
from fhe_assay.provision.build import ensure_built
from fhe_assay.running.connection import Connection, Launch
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.workload import catalog

pytestmark = pytest.mark.native
VARIANTS = ("vanilla", "zinc", "packed")
LARGEST_PLAIN = 9007199252840449
# The largest prime of 20 bits at the ring degree 1024, and so one of a chain of such primes.
IN_THE_CHAIN = 1038337


@pytest.fixture
def encrypt(tmp_path_factory):
    """Checks fresh ciphertexts, a sum and a product; returns the backend's channel."""

    def run(name, scheme, modulus_bits=None, ring_degree=1024, **more):
        backend, workload = catalog.backends([])[name], catalog.workload("encrypt")
        ensure_built(backend, 1)
        params = workload.Params(
            scheme=scheme, ring_degree=ring_degree, modulus_bits=modulus_bits, count=2, **more
        )
        fields = {"variants": list(VARIANTS), "threads": 1, "params": params.model_dump()}
        opening = SetupRequest(workload="encrypt", role="main", args={}, inputs={}, **fields)
        launch = Launch(name, backend.expand(backend.manifest.run), backend.environment(1))
        folder = tmp_path_factory.mktemp("case")
        channel = Connection(launch, opening, folder / "main", sys.__stderr__.buffer, 300)
        try:
            bench = Bench(folder, {"main": channel}, {}, {})
            trial = workload.start(Task(params, (name,), VARIANTS), bench)
            trial.setup()
            for variant in VARIANTS:
                trial.run(variant, 0)
                assert "product_error" in trial.finish(variant)
        finally:
            channel.close()
        return channel

    return run


@pytest.mark.parametrize("name", ["seal", "openfhe-cpp", "lattigo"])
@pytest.mark.parametrize(
    ("scheme", "bits", "more"),
    [
        ("ckks", [60, 60], {}),
        ("ckks", [60, 20], {}),
        ("ckks", [20] * 5, {}),
        ("ckks", [60] * 4, {"scale_bits": 59}),
        ("ckks", [50] * 3, {"ring_degree": 256}),
        ("bfv", [60, 60], {"plain_modulus": 12289}),
        ("bfv", [60] * 4, {"plain_modulus": 1125899906826241}),
        ("bgv", [60] * 3, {"plain_modulus": 4294957057}),
    ],
)
def test_what_every_library_takes(encrypt, name, scheme, bits, more):
    encrypt(name, scheme, bits, **more)


@pytest.mark.parametrize(
    ("name", "scheme", "bits", "more", "named"),
    [
        (
            "openfhe-cpp",
            "bfv",
            None,
            {"ring_degree": 8192, "plain_modulus": LARGEST_PLAIN},
            "plain_modulus",
        ),
        (
            "openfhe-cpp",
            "bgv",
            None,
            {"ring_degree": 8192, "plain_modulus": LARGEST_PLAIN},
            "plain_modulus",
        ),
        ("openfhe-cpp", "bgv", [60] * 3, {"plain_modulus": 4294991873}, "plain_modulus"),
        ("openfhe-cpp", "ckks", [60] * 4, {}, "scale_bits"),
        ("lattigo", "bfv", [40] * 34, {}, "modulus_bits.* at most 33 primes"),
        ("lattigo", "bgv", [21, 40, 40, 40], {"plain_modulus": 2147473409}, "plain_modulus"),
        ("lattigo", "bgv", [20] * 5, {"plain_modulus": IN_THE_CHAIN}, "plain_modulus"),
        ("seal", "bfv", [20] * 5, {"plain_modulus": IN_THE_CHAIN}, "plain_modulus"),
    ],
)
def test_what_a_library_cannot_take_is_declined_by_name(encrypt, name, scheme, bits, more, named):
    with pytest.raises(Skip, match=named):
        encrypt(name, scheme, bits, **more)


@pytest.mark.parametrize(
    ("scheme", "bits", "more"),
    [
        ("bfv", [20] * 5, {}),
        ("bfv", [21, 22, 23, 24, 25, 26], {"plain_modulus": 2147473409}),
        ("bgv", [25] * 4, {"plain_modulus": 12289}),
        ("bgv", None, {"ring_degree": 4096}),
    ],
)
def test_the_primes_that_openfhe_advises_work(encrypt, scheme, bits, more):
    with pytest.raises(Skip, match="plain_modulus") as declined:
        encrypt("openfhe-cpp", scheme, bits, **more)
    advised = re.search(r"modulus_bits (\[.*\]) would do", str(declined.value))
    encrypt("openfhe-cpp", scheme, json.loads(advised[1]), **more)


def test_the_limits_that_lattigo_names_work(encrypt):
    encrypt("lattigo", "bfv", [60] * 33)
    encrypt("lattigo", "bgv", [22] * 5, plain_modulus=IN_THE_CHAIN)


def test_a_run_at_openfhes_edges_is_right_or_skipped_and_exits_cleanly(real):
    (real.work / "values.txt").write_text("0.75\n2.5\n3.25\n")
    shared = {"workload": "encrypt", "backends": ["openfhe-cpp"], "variants": ["vanilla"]}
    two_primes = {"params": {"modulus_bits": [60, 60]}, "data": {"file": "values.txt"}}
    large = {"params": {"scheme": "bfv", "plain_modulus": LARGEST_PLAIN, "count": 2}}
    real.assay("run", *real.own_study(shared | two_primes, shared | large), "--rounds", 1, expect=0)
    found = {
        r["case"]["params"]["scheme"]: r["variants"]["vanilla"] for r in real.records().values()
    }
    assert (found["ckks"]["status"], found["bfv"]["status"]) == ("ok", "skipped")
    assert "plain_modulus" in found["bfv"]["reason"]
