"""The steps of docs/wire-format.md, as the harness asks them of a client and a server."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from fhe_assay.api import Bench, Channel, Metric, Reply, Vetted, Wrong
from fhe_assay.studies.deflation import noise, wire
from fhe_assay.studies.deflation.message import Reals, to_fixed
from fhe_assay.studies.deflation.techniques import (
    CLIENT_ENCODES,
    ONE_LIMB,
    SEEDED,
    WITH_SEEDED,
    RingParams,
)

_TELLING_WORDS = 4
# What clients and servers report that does not depend on the values.
PUBLIC_NAMES = (
    "path",
    "*_limbs",
    "*_levels",
    "levels_*",
    "*precision_bits",
    "noise_stddev",
    "prescale",
)


def read_parts(path: Path, kind: wire.Kind, what: str) -> list[wire.Part]:
    try:
        return wire.read(path.read_bytes(), kind)
    except wire.WireError as error:
        raise Wrong(f"the {what} breaks the wire format: {error}") from None


class Client:
    """One client, and the measurements of its latest message."""

    def __init__(self, channel: Channel, params: RingParams) -> None:
        self.channel, self.params = channel, params
        self.metrics: dict[str, float | Metric] = {}
        self._secret: wire.Part | None = None
        self._noise: dict[str, float] = {}
        self._masks: set[bytes] = set()

    def set_up(self) -> Reply:
        reply = self.channel.setup()
        self.learn_secret(reply)
        return reply

    def learn_secret(self, reply: Reply) -> None:
        if "secret_key" in reply.outputs:
            (self._secret,) = read_parts(reply.file("secret_key"), wire.Kind.SECRET_KEY, "key")

    def encrypt(self, variant: str, values: Reals, reorder: bool = False) -> Path:
        fixed = to_fixed(values, self.params.fraction_bits)
        reply = self.channel.run(variant, {"values": fixed}, self._layout(reorder), "encrypt")
        upload = reply.file("upload")
        first, *later = read_parts(upload, wire.Kind.CIPHERTEXT, "upload")
        self._check_form(variant, first, len(values))
        for part in (first, *later):
            if (mask := part.polynomials[1][:_TELLING_WORDS].tobytes()) in self._masks:
                raise Wrong("two uploads were made with the same randomness")
            self._masks.add(mask)
        if self._secret and not reorder and variant not in self._noise:
            exact = np.ldexp(fixed, -self.params.fraction_bits)
            self._noise[variant] = noise.measure_noise(first, self._secret, exact, self.params)
        self.metrics = {
            **reply.measurements(),
            "upload_bytes": upload.stat().st_size,
            "upload_limbs": first.limbs,
            "ciphertexts": self.params.ciphertexts(len(values)),
        }
        if variant in self._noise:
            self.metrics["noise_stddev"] = Metric(self._noise[variant], "")
        return upload

    def decrypt(self, variant: str, download: Path, count: int, reorder: bool = False) -> Reals:
        self.metrics["download_bytes"] = download.stat().st_size
        reply = self.channel.run(variant, {"download": download}, self._layout(reorder), "decrypt")
        self.metrics |= reply.measurements()
        download.unlink()
        fixed = reply.array("decrypted", (count,)).astype(np.float64)
        return np.ldexp(fixed, -self.params.fraction_bits)

    def round_trip(self, variant: str, values: Reals) -> Reals:
        """With no server: the answer is the upload's first limb."""
        upload = self.encrypt(variant, values)
        upload.write_bytes(wire.write(read_parts(upload, wire.Kind.CIPHERTEXT, "upload")))
        return self.decrypt(variant, upload, len(values))

    def _layout(self, reorder: bool) -> dict[str, Any]:
        return {"fraction_bits": self.params.fraction_bits, "reorder": reorder}

    def _check_form(self, variant: str, first: wire.Part, count: int) -> None:
        found = len(first.polynomials[0]), first.log_scale, first.values
        asked = self.params.ring_degree, self.params.log_scale, count
        if found != asked:
            fault = f"the upload's degree, log2 scale and length are {found}, not {asked}"
            raise Wrong(Vetted(fault))
        if variant in WITH_SEEDED and first.in_slots != (variant in CLIENT_ENCODES):
            raise Wrong(f"the upload's encoding is not that of '{variant}'")
        if variant in ONE_LIMB and first.limbs != 1:
            raise Wrong(Vetted(f"'{variant}' sends one limb, and the upload has {first.limbs}"))
        if variant in WITH_SEEDED and first.seeded != (variant == SEEDED):
            raise Wrong(f"the upload's version of the wire format is not that of '{variant}'")


class Pair:
    """A client and a server that have exchanged keys."""

    def __init__(
        self,
        bench: Bench,
        params: RingParams,
        variant: str,
        inputs: Mapping[str, Reals] | None = None,
        args: Mapping[str, Any] | None = None,
    ) -> None:
        """`inputs` and `args` are for the server's set-up."""
        self.client = Client(bench.backend("client"), params)
        self.server = bench.backend("server")
        hello = self.client.set_up()
        pk1 = {name: hello.file(name) for name in hello.outputs.keys() & {"pk1"}}
        keys = self.server.setup({**pk1, **(inputs or {})}, args)
        self.client.learn_secret(keys)
        self.client.channel.run(variant, {n: keys.file(n) for n in keys.outputs}, step="keys")
        self.setup_metrics = {
            **hello.measurements(),
            **keys.measurements(),
            **{f"{name}_bytes": keys.file(name).stat().st_size for name in keys.outputs},
        }
        # From here on, nothing in the server's folder can decrypt.
        for name in keys.outputs:
            keys.file(name).unlink()

    def ask(
        self,
        variant: str,
        values: Reals,
        step: str,
        args: Mapping[str, Any],
        *,
        answers: int,
        reorder: bool,
    ) -> tuple[Reals, dict[str, float | Metric]]:
        """Upload, compute and download: the decrypted answer, and what both sides measured."""
        upload = self.client.encrypt(variant, values, reorder)
        reply = self.server.run(variant, {"upload": upload}, args, step)
        upload.unlink()
        answer = self.client.decrypt(variant, reply.file("download"), answers, reorder)
        return answer, {**reply.measurements(), **self.client.metrics}
