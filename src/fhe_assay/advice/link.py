"""What the link adds to each way of sending data, and where that changes the winner."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fhe_assay.advice.answer import Crossover
from fhe_assay.advice.api import Fact, Option, UploadQuestion
from fhe_assay.system.errors import InputError

_RATE = re.compile(
    r"(?P<number>(\d+\.?\d*|\.\d+)(e[-+]?\d+)?) *(?P<prefix>[kmgt]?)(?P<binary>i?)"
    r"(?P<unit>bytes?|bits?|b)(?P<per>/s|/sec|ps)",
    re.IGNORECASE,
)
_BOUND = "Error bounds under CKKS are statistical. Your function adds to any error bound."
_SECRET_KEY = (
    "The symmetric and seeded variants need the secret key on the client; --no-secret-key rules "
    "them out."
)
ONLY_SAMPLED = "its error is only sampled"
_SAMPLED = "A sampled error is the tolerance that runs of its study stayed within. It is no bound."


def parse_bandwidth(text: str) -> float:
    """Bytes a second, from the likes of 12.5MB/s, 100Mbit/s, 100Mbps and 2GiB/s."""
    match = _RATE.fullmatch(text.strip())
    if not match or not float(match["number"]):
        raise InputError(
            f"--bandwidth: '{text}' is no rate; give a positive number with its unit, "
            "such as 12.5MB/s or 100Mbit/s"
        )
    unit = match["unit"]
    if (
        unit == "b"
        and match["prefix"].islower()
        and match["prefix"] != "k"
        and match["per"] != "ps"
    ):
        raise InputError(f"--bandwidth: '{text}' may mean bits or bytes; write MB/s or Mbit/s")
    in_bits = unit == "b" or unit.lower().startswith("bit")
    power = " kmgt".index(match["prefix"].lower() or " ")
    size = (1024.0 if match["binary"] else 1000.0) ** power
    return float(match["number"]) * size / (8 if in_bits else 1)


@dataclass(frozen=True)
class Upload:
    """What a study knows of one way to send the values. Times are None without unit costs."""

    ring_degree: int | None
    depth: int | None
    """None where the server can bootstrap."""
    error: float
    upload_bytes: int
    key_bytes: int | None
    """Of the keys that the server needs."""
    client_seconds: float | None = None
    server_seconds: float | None = None
    keygen_seconds: float | None = None
    error_is_sampled: bool = False
    """`error` is what runs were seen to stay within, and not a bound from the noise's analysis."""
    needs_secret_key: bool = False

    def facts(self, question: UploadQuestion) -> dict[str, Fact]:
        keys = None
        if self.keygen_seconds is not None and self.key_bytes is not None:
            keys = (self.keygen_seconds + self.key_bytes / question.bandwidth) / question.uploads
        return {
            "ring_degree": self.ring_degree,
            "depth": "any" if self.depth is None else self.depth,
            "error_bound": None if self.error_is_sampled else self.error,
            "sampled_error": self.error if self.error_is_sampled else None,
            "upload_bytes": self.upload_bytes,
            "key_bytes": self.key_bytes,
            "client_seconds": self.client_seconds,
            "link_seconds": self.upload_bytes / question.bandwidth,
            "server_seconds": self.server_seconds,
            "keys_seconds": keys,
        }

    def completing(self, option: Option, question: UploadQuestion) -> Option:
        """The option with these facts, its total time, and how it falls short."""
        facts = self.facts(question)
        parts = [value for name, value in facts.items() if name.endswith("_seconds")]
        known = [part for part in parts if isinstance(part, int | float)]
        option = replace(option, facts=facts, seconds=sum(known) if known == parts else None)
        option = replace(
            option, notes=[*option.notes, _SAMPLED if self.error_is_sampled else _BOUND]
        )
        if self.needs_secret_key and not question.secret_key:
            return replace(option, objection="needs the secret key", shortfall=math.inf)
        if self.needs_secret_key:
            option = replace(option, notes=[*option.notes, _SECRET_KEY])
        misses: dict[str, float] = {}
        if self.depth is not None and self.depth < question.depth:
            objection = f"allows depth {self.depth}, not {question.depth}"
            misses[objection] = question.depth / (self.depth or 0.5)
        if question.max_error and self.error > question.max_error:
            misses["its error may be too large"] = self.error / question.max_error
        elif question.max_error and self.error_is_sampled and not misses:
            misses[ONLY_SAMPLED] = self.error / question.max_error
        if not misses:
            return option
        shortfall = math.prod(misses.values())
        return replace(option, objection=", and ".join(misses), shortfall=shortfall)


def crossovers(options: Sequence[Option], question: UploadQuestion) -> list[Crossover]:
    """Each total is a straight line in 1 / bandwidth; this walks their lower envelope."""
    lines = []
    for option in options:
        if option.eligible and option.seconds is not None:
            upload, keys = (
                float(option.facts[name] or 0) for name in ("upload_bytes", "key_bytes")
            )
            sent = upload + keys / question.uploads
            lines.append((sent, option.seconds - sent / question.bandwidth, option))
    if not lines:
        return []
    sent, computing, option = min(lines, key=lambda line: line[:2])
    found = [Crossover(0, option)]
    while quicker := [line for line in lines if line[1] < computing and line[0] > sent]:
        meetings = [((s - sent) / (computing - c), c, s, o) for s, c, o in quicker]
        bandwidth, computing, sent, option = min(meetings, key=lambda meeting: meeting[:2])
        found.append(Crossover(bandwidth, option))
    return found
