"""The backends `cortex-m4` and `cortex-a7`: main.py BUILD_FOLDER."""

import secrets
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from assay_backend import Call, Decline, serve
from device import Bytes, Device, Job, Settings, as_bytes
from keys import Keys

from fhe_assay.studies.deflation import ring, wire

LIMBS_OFFSET = 8  # in the wire format's header


class Client:
    keys: Keys

    def __init__(self, device: Device, call: Call) -> None:
        self.device = device
        self.degree: int = call.params["ring_degree"]
        limbs = call.params["limbs"] if "plain" in call.request["variants"] else 1
        psi, log_n = ring.default_psi(self.degree), self.degree.bit_length() - 1
        self.settings = Settings(psi, log_n, call.params["log_scale"], limbs=limbs)
        call.rlwe_key(self.degree, 60 * limbs, label="the client's key", error_stddev=10.5**0.5)
        call.keys.append({"kind": "symmetric", "label": "ChaCha20", "key_bits": 256})
        self.alone = call.request["workload"] == "client"
        if self.alone:
            self.keys = Keys(device, self.fresh_settings(call))
            self.public_key = self.keys.in_wire_form(wire.Kind.PUBLIC_KEY)
            self.secret_key = self.keys.in_wire_form(wire.Kind.SECRET_KEY)
            call.output_file("secret_key").write_bytes(self.secret_key)

    def __call__(self, call: Call) -> None:
        plain = call.variant == "plain"
        if call.step == "keys":
            self.public_key = call.file("public_key").read_bytes()
            self.secret_key = call.file("secret_key").read_bytes()
            (key,) = wire.read(self.secret_key, wire.Kind.SECRET_KEY)
            self.settings = replace(self.settings, psi=key.psi)
        elif call.step == "encrypt":
            upload = (self.encrypt_plain if plain else self.encrypt)(call)
            call.output_file("upload").write_bytes(upload)
            if self.alone:
                self.count_transform(call)
        elif call.step == "decrypt":
            call.output("decrypted", (self.decrypt_plain if plain else self.decrypt)(call))
        else:
            raise Decline(f"the firmware has no step '{call.step}'")

    def fresh_settings(self, call: Call) -> Settings:
        return replace(
            self.settings,
            fraction_bits=call.args.get("fraction_bits", 0),
            reorder=call.args.get("reorder", False),
            seed=secrets.token_bytes(32),
        )

    def run(self, call: Call, data: Bytes, output_bytes: int, key: Bytes) -> Bytes:
        """Do the request's step on the device, and add what it took to the reply."""
        plain = call.variant == "plain"
        work = (26 if plain else 24) * self.degree
        image = call.variant.replace("-", "_")
        job = Job(image, call.step, self.fresh_settings(call), data, output_bytes, work, key)
        outcome = self.device.run(replace(job, tables=self.keys.tables) if plain else job)
        if not self.alone:  # Beside a timed server, the harness would take counts for measurements.
            return outcome.output
        instructions = f"{call.step}_instructions"
        call.metrics[instructions] = call.metrics.get(instructions, 0) + outcome.instructions
        if call.step == "encrypt":
            call.metrics |= {
                "setup_instructions": outcome.prepare_instructions,
                "code_bytes": outcome.code_bytes,
                "constant_bytes": key.size + (self.keys.tables.size if plain else 0),
                "working_ram_bytes": outcome.working_bytes,
                "peak_ram_bytes": outcome.working_bytes + data.size + output_bytes,
            }
        return outcome.output

    def encrypt(self, call: Call) -> bytes:
        values = call.array("values")
        each = wire.HEADER_BYTES + 2 * wire.polynomial_bytes(self.degree)
        size = each * max(1, -(-len(values) // self.degree))
        return self.run(call, as_bytes(values), size, as_bytes(self.public_key)).tobytes()

    def decrypt(self, call: Call) -> np.typing.NDArray[np.int64]:
        download = call.file("download").read_bytes()
        size = 8 * wire.read(download, wire.Kind.CIPHERTEXT)[0].values
        return self.run(call, as_bytes(download), size, as_bytes(self.secret_key)).view(np.int64)

    def encrypt_plain(self, call: Call) -> bytes:
        settings, values = self.settings, call.array("values") / 2 ** call.args["fraction_bits"]
        if not np.all(np.abs(values) < 2 ** (57 - settings.log_scale)):
            raise ValueError("a value times the scale is outside ±2^57")
        size = 2 * settings.limbs * wire.polynomial_bytes(self.degree)
        chunks = []
        for start in range(0, max(1, len(values)), self.degree):
            block = np.zeros(self.degree)
            block[: len(values) - start] = values[start : start + self.degree]
            described = (settings.log_scale, settings.psi, [np.zeros(self.degree, np.uint64)])
            part = wire.Part(wire.Kind.CIPHERTEXT, *described, len(values) - start, in_slots=True)
            header = bytearray(wire.write([part])[: wire.HEADER_BYTES])
            header[LIMBS_OFFSET] = settings.limbs
            body = self.run(call, as_bytes(block), size, as_bytes(self.keys.public))
            chunks += [bytes(header), self.keys.primes[1:].tobytes(), body.tobytes()]
        return b"".join(chunks)

    def decrypt_plain(self, call: Call) -> np.typing.NDArray[np.int64]:
        parts = wire.read(call.file("download").read_bytes(), wire.Kind.CIPHERTEXT)
        bodies = (as_bytes(wire.write([part])[wire.HEADER_BYTES :]) for part in parts)
        key = as_bytes(self.keys.secret[0])
        blocks = [self.run(call, body, 8 * self.degree, key).view(np.float64) for body in bodies]
        values = np.concatenate(blocks)[: parts[0].values]
        return np.asarray(np.rint(values * 2 ** call.args["fraction_bits"]), np.int64)

    def count_transform(self, call: Call) -> None:
        x = np.random.default_rng(0).integers(ring.Q0, size=self.degree, dtype=np.uint64)
        job = Job("transform", "encrypt", self.settings, as_bytes(x), x.nbytes)
        plain = call.variant == "plain"
        outcome = self.device.run(replace(job, tables=self.keys.tables) if plain else job)
        found = ring.residues(outcome.output.view(np.int64))
        if not np.array_equal(found, ring.ntt(x, self.settings.psi)):
            raise RuntimeError("the device's NTT is wrong")
        call.metrics["ntt_instructions"] = outcome.instructions


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    serve(partial(Client, Device(folder)), build=(folder / "compiler.txt").read_text().strip())
