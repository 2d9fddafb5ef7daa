"""A circuit and wire files that release 0.1.0 wrote. The keys are of a toy ring."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from fhe_assay.circuits import Circuit, Op
from fhe_assay.provision.build import ensure_built
from fhe_assay.studies.deflation import ring, wire
from fhe_assay.workload import catalog

FILES = Path(__file__).parent / "files"
PLAIN = b"Written by release 0.1.0.\n"


def test_the_circuit_computes_what_it_did():
    with np.load(FILES / "circuit.npz") as stored:
        gates = [(Op(op), a, b) for op, a, b in stored["gates"].tolist()]
        circuit = Circuit(65537, gates, stored["outputs"].tolist())
        assert stored["results"].any()
        assert (circuit.evaluate(stored["inputs"]) == stored["results"]).all()
        assert (circuit.arrays()["gates"] == stored["gates"]).all()


def test_the_harness_decrypts_the_message():
    (key,) = wire.read((FILES / "toy-secret.bd").read_bytes(), wire.Kind.SECRET_KEY)
    (part,) = wire.read((FILES / "message.bd").read_bytes(), wire.Kind.CIPHERTEXT)
    found = ring.decrypt(*part.polynomials, *key.polynomials, key.psi)
    # The scale has 54 bits, and a byte is a fraction of 8.
    assert bytes(np.rint(found / 2**46).astype(np.uint8)).rstrip(b"\0") == PLAIN


@pytest.mark.native
def test_the_c_client_takes_the_keys_and_the_message():
    program = ensure_built(catalog.backends([])["c-client"], 1) / "bd-client"

    def through(verb, key, given):
        words = [program, verb, FILES / key, "/dev/stdin", "/dev/stdout"]
        return subprocess.run(words, input=given, capture_output=True, check=True).stdout

    for message in (
        (FILES / "message.bd").read_bytes(),
        through("encrypt", "toy-public.bd", PLAIN),
    ):
        assert through("decrypt", "toy-secret.bd", message) == PLAIN
