"""The outcome of one conformance check."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    subject: str
    fault: str = ""
    """What is amiss and how to mend it; empty for a pass."""
    skip: str = ""

    def __str__(self) -> str:
        word = "FAILED" if self.fault else "skipped" if self.skip else "ok"
        return f"{word:<8}" + ": ".join(filter(None, (self.subject, self.fault or self.skip)))
