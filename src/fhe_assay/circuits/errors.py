"""The one exception that a faulty program raises."""


class ProgramError(ValueError):
    """A program cannot be turned into a circuit. The message names the cause and the remedy."""


class CircuitTooLargeError(ProgramError):
    """Tracing stopped at the gate limit."""

    def __init__(self, limit: int) -> None:
        super().__init__(
            f"the circuit has more than {limit:,} gates, which is the limit; "
            "use narrower integers or fewer inputs"
        )
