"""The tuned core as a client of docs/wire-format.md. This file plays the processor beside it,
which keeps the keys, draws the seeds and packs the words; the core does all the arithmetic."""

import secrets
from pathlib import Path

import numpy as np
from assay_backend import Call, Decline
from design import PAPER_BUTTERFLIES, Design
from simulator import Simulator

from fhe_assay.studies.deflation import ring, wire
from fhe_assay.studies.deflation.hardware import model
from fhe_assay.studies.deflation.hardware.design import TUNED, core_of

CORE = core_of(TUNED, PAPER_BUTTERFLIES)


def draw_seed() -> bytes:
    return secrets.token_bytes(CORE.cipher.SEED_BYTES)


class Client:
    public: wire.Part
    secret: wire.Part

    def __init__(self, call: Call, build: Path) -> None:
        self.build = build
        self.degree: int = call.params["ring_degree"]
        self.pk1_seed = draw_seed()
        self.pk1 = model.expand_pk1(CORE.cipher(self.pk1_seed), self.degree)
        self.alone = call.request["workload"] == "client"
        if not self.alone:
            call.output("pk1", self.pk1)
            return
        psi, log_scale = ring.default_psi(self.degree), call.params["log_scale"]
        secret, pk0 = model.make_keys(CORE.cipher(draw_seed()), self.pk1, psi)
        self.public = wire.Part(wire.Kind.PUBLIC_KEY, log_scale, psi, [pk0, self.pk1])
        self.secret = wire.Part(wire.Kind.SECRET_KEY, log_scale, psi, [secret])
        call.output_file("secret_key").write_bytes(wire.write([self.secret]))

    def __call__(self, call: Call) -> None:
        steps = {"keys": self.take_keys, "encrypt": self.encrypt, "decrypt": self.decrypt}
        if call.step not in steps:
            raise Decline(f"the core has no step '{call.step}'")
        steps[call.step](call)

    def take_keys(self, call: Call) -> None:
        (self.public,) = wire.read(call.file("public_key").read_bytes(), wire.Kind.PUBLIC_KEY)
        (self.secret,) = wire.read(call.file("secret_key").read_bytes(), wire.Kind.SECRET_KEY)
        if not np.array_equal(self.public.polynomials[1], self.pk1):
            raise ValueError("the public key was not made with the pk1 that the core expands")

    def encrypt(self, call: Call) -> None:
        values, key = self.ordered(call, call.array("values")), self.public
        count = max(1, -(-len(values) // self.degree))
        messages = np.pad(values, (0, count * self.degree - len(values))).reshape(count, -1)
        words = np.array([[message.view(np.uint64), key.polynomials[0]] for message in messages])
        seeds = draw_seed() + self.pk1_seed
        parts = [
            wire.Part(
                wire.Kind.CIPHERTEXT,
                key.log_scale,
                key.psi,
                list(ciphertext),
                len(values) - i * self.degree,
            )
            for i, ciphertext in enumerate(self.simulate(call, words, seeds))
        ]
        call.output_file("upload").write_bytes(wire.write(parts))

    def decrypt(self, call: Call) -> None:
        parts = wire.read(call.file("download").read_bytes(), wire.Kind.CIPHERTEXT)
        first, key = parts[0], self.secret
        if first.in_slots or (first.log_scale, first.psi) != (key.log_scale, key.psi):
            raise ValueError("the ciphertext is in slots, or its scale or root is not the key's")
        words = np.array([[*key.polynomials, *part.polynomials] for part in parts])
        values = self.simulate(call, words).view(np.int64).ravel()[: first.values]
        call.output("decrypted", self.ordered(call, values))

    def simulate(self, call: Call, words: ring.Residues, seeds: bytes = b"") -> ring.Residues:
        design = Design(self.degree, PAPER_BUTTERFLIES, self.public.psi, TUNED)
        shift = self.public.log_scale - call.args["fraction_bits"]
        output, cycles = Simulator(design, self.build).run(call.step, shift, words, seeds)
        if self.alone:  # Beside a timed server, the harness would take cycles for measurements.
            call.metrics |= {name: len(words) * each for name, each in cycles.items()}
            call.metrics["port_bits"] = CORE.port_bits
        return output

    def ordered(self, call: Call, values: model.Integers) -> model.Integers:
        """The order that rotations need is the one in which a DMA engine fetches the values."""
        if not call.args.get("reorder"):
            return values
        rows = values.reshape(-1, self.degree // 2)
        return rows[:, ring.bit_reversal(self.degree // 2)].ravel()
