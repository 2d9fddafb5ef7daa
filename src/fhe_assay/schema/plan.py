"""What planning hands to the workflow for one attempt at a run, and what jobs hand back."""

from fhe_assay.schema.base import Model, Name, Status
from fhe_assay.schema.record import Case


class Needs(Model):
    """A variant's forecast, and the group whose keys it shares."""

    round_seconds: float
    setup_seconds: float
    memory_gb: float
    group: str


class Job(Model):
    """What is left to do of one case."""

    case: Case
    variants: dict[str, Needs]
    skips: dict[str, str]
    unoffered: list[str] = []
    """The variants that the backend does not offer."""
    timed: bool
    interleaved: bool
    """False where the key groups do not fit in memory together."""
    remeasure: bool
    strict: bool
    backend_folders: dict[str, str]
    timeout: float
    files: dict[str, str]
    datasets: list[str]
    answers_only: bool = False
    """No time is wanted: the rounds run in one process, without warm-up or noise control."""


class Slot(Model):
    """What the scheduler needs to know of a job."""

    title: str
    backends: list[str]
    datasets: list[str]
    share: float
    """Of the machine: 1 for a timed job, else its part of the cores or of the memory."""
    timed: bool
    threads: int
    memory_gb: float
    seconds: float


class Plan(Model):
    """The options of one attempt at a run, resolved. Later stages read this and the records."""

    run: Name
    made: str
    """When; it also keeps Snakemake from taking one plan for another by its checksum."""
    targets: dict[str, list[str]]
    """The exhibits asked for, by study."""
    targeted_cases: list[str]
    """Those that set the exit status."""
    troubled: bool
    """A targeted case is on record as wrong or failed."""
    slots: dict[str, Slot] = {}
    """The cases to run."""
    backend_folders: dict[str, str] = {}
    study_folders: dict[str, str] = {}
    """Those of `--study-path`, by study."""
    made_in: str = ""
    """The run's folder."""
    remeasuring_since: str = ""
    """When this `--remeasure`, or the interrupted one that it resumes, began."""
    on_cluster: bool = False
    memory_gb: float = 0
    """The most that a job may ask for."""


class Receipt(Model):
    """How a job ended; the job itself exits 0 either way."""

    status: Status
    reason: str = ""
    seconds: float = 0
    failures: dict[str, str] = {}
    """Why each variant failed whose record keeps an earlier result."""
    repairs: list[str] = []
    """Warnings of damage to the cache that the job has mended."""
