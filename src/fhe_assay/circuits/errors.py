"""The one exception that a faulty program raises."""


class ProgramError(ValueError):
    """A program cannot be turned into a circuit. The message names the cause and the remedy."""


class CircuitTooLargeError(ProgramError):
    """Tracing stopped at the gate limit."""
