"""What a run says of a study at a glance, as the report, the README and the terminal word it."""

from typing import Literal

from fhe_assay.exhibits.wording import sentence
from fhe_assay.schema.base import Model


class Reply(Model):
    """A word or two in answer to a question."""

    words: str
    tone: Literal["bad", "mixed", "good", "unknown"]


class Clause(Model):
    text: str
    claim: str
    evidence: list[str]
    """Its numbers and backend, where the sentence does not give them otherwise."""
    marks: list[str]

    @property
    def plain(self) -> str:
        notes = ", ".join([*self.evidence, *self.marks])
        return f"{self.text} ({notes})" if notes else self.text


class Safety(Model):
    reply: Reply
    reason: str
    broken: list[str]
    """The study's broken variants, whether or not they are the paper's own."""
    technique_is_broken: bool = False


class Answer(Model):
    summary: str
    holds: Reply
    clauses: list[Clause]
    """Of one sentence."""
    rest: list[str]
    """Sentences on what the clauses leave out."""
    safety: Safety
    advice: str

    @property
    def found(self) -> str:
        first = sentence("; ".join(clause.plain for clause in self.clauses))
        return " ".join(filter(None, [first, *self.rest]))

    @property
    def safe(self) -> str:
        return f"{self.safety.reply.words}. {self.safety.reason}"
