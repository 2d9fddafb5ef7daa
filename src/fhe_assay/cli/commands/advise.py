"""`assay advise`. Its imports wait for a question, so that other commands start no slower."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from fhe_assay.cli.study_path import StudyPath
from fhe_assay.schema.base import M, validated
from fhe_assay.schema.yaml_file import parse_scalar, parse_yaml
from fhe_assay.system.errors import InputError
from fhe_assay.workload import catalog

if TYPE_CHECKING:
    from fhe_assay.advice.answer import Answer

AsJson = Annotated[bool, Option("--json", help="Print the answer as JSON.")]
Write = Annotated[
    Path | None, Option(metavar="FILE", help="Write the study that checks it under encryption.")
]
Force = Annotated[bool, Option("--force", help="Let --write replace a file.")]
RunName = Annotated[str | None, Option(metavar="RUN", help="Take unit costs from this run only.")]
Workdir = Annotated[Path, Option(metavar="DIR", help="Where results/ is.")]

_LARGEST_VALUE = 1e100  # The workload `offload` takes no more.


def register(app: typer.Typer) -> None:
    advise = typer.Typer(
        help="Say which technique suits your function, data or program.",
        no_args_is_help=True,
        rich_markup_mode=None,
    )
    for command in (lookup, upload, circuit):
        advise.command()(command)
    app.add_typer(advise, name="advise")


def lookup(
    function: Annotated[str, Option(metavar="F", help="A formula in x, or a built-in name.")],
    domain: Annotated[tuple[str, str], Option(metavar="LO HI", help="The range of x.")],
    max_error: Annotated[str, Option(metavar="E", help="The largest absolute error allowed.")],
    precision_bits: Annotated[
        int | None,
        Option(metavar="N", help="The inputs are fixed-point already, with N fractional bits."),
    ] = None,
    values: Annotated[str, Option(metavar="N", help="Numbers to evaluate it on.")] = "1",
    scheme: Annotated[
        str | None, Option(metavar="NAME", help="Only methods on tfhe, ckks or bfv.")
    ] = None,
    as_json: AsJson = False,
    write: Write = None,
    force: Force = False,
    name: RunName = None,
    workdir: Workdir = Path(),
    study_path: StudyPath = None,
) -> None:
    """The fastest table or polynomial that meets an error."""
    from fhe_assay.advice.api import LookupQuestion
    from fhe_assay.advice.counts import crossovers

    question = _question(
        LookupQuestion,
        function=function,
        domain=[parse_scalar(end) for end in domain],
        max_error=parse_scalar(max_error),
        precision_bits=precision_bits,
        values=parse_scalar(values),
        scheme=scheme,
    )
    answer = _ask("lookup", question, name, workdir, study_path)
    answer = replace(answer, crossovers=crossovers(answer.options, question.values))
    _deliver(answer, as_json, write, force, workdir)


def upload(
    bandwidth: Annotated[str, Option(metavar="RATE", help="Such as 12.5MB/s or 100Mbit/s.")],
    values: Annotated[str | None, Option(metavar="N", help="Numbers in one upload.")] = None,
    data: Annotated[
        Path | None, Option(metavar="FILE", help="The numbers themselves, in place of --values.")
    ] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The column of --data.")] = None,
    read: Annotated[
        list[str] | None,
        Option(metavar="'KEY: VALUE'", help="How to read --data: a key of a study file's `data`."),
    ] = None,
    uploads: Annotated[str, Option(metavar="N", help="Uploads that share the keys.")] = "100",
    depth: Annotated[
        int, Option(metavar="N", help="Multiplications in sequence that the server will make.")
    ] = 1,
    max_error: Annotated[
        str | None, Option(metavar="E", help="The largest absolute error allowed.")
    ] = None,
    secret_key: Annotated[bool, Option(help="Whether the client may hold the secret key.")] = True,
    as_json: AsJson = False,
    write: Write = None,
    force: Force = False,
    name: RunName = None,
    workdir: Workdir = Path(),
    study_path: StudyPath = None,
) -> None:
    """The fastest way to get encrypted numbers to a server."""
    from fhe_assay.advice.api import UploadQuestion
    from fhe_assay.advice.link import crossovers, parse_bandwidth

    if (values is None) == (data is None):
        raise InputError("give either --values or --data")
    if (column or read) and not data:
        raise InputError(f"{'--column' if column else '--read'} needs --data")
    question = _question(
        UploadQuestion,
        **(_read(data, column, read or []) if data else {"values": parse_scalar(values or "")}),
        bandwidth=parse_bandwidth(bandwidth),
        uploads=parse_scalar(uploads),
        depth=depth,
        secret_key=secret_key,
        max_error=max_error and parse_scalar(max_error),
    )
    answer = _ask("upload", question, name, workdir, study_path)
    answer = replace(answer, crossovers=crossovers(answer.options, question))
    _deliver(answer, as_json, write, force, workdir)


def circuit(
    program: Annotated[Path, Argument(metavar="FILE.py", help="A program with secure types.")],
    width: Annotated[int, Option(metavar="BITS", help="Of the program's words.")] = 8,
    signed: Annotated[bool, Option("--signed", help="Words are in two's complement.")] = False,
    plain_modulus: Annotated[int | None, Option(metavar="T", help="By default 65537.")] = None,
    as_json: AsJson = False,
    write: Write = None,
    force: Force = False,
    name: RunName = None,
    workdir: Workdir = Path(),
    study_path: StudyPath = None,
) -> None:
    """Counts, depth, ring and time of a program, for each way to compile it."""
    from fhe_assay.advice.api import CircuitQuestion

    question = _question(
        CircuitQuestion, program=program, width=width, signed=signed, plain_modulus=plain_modulus
    )
    _deliver(_ask("circuit", question, name, workdir, study_path), as_json, write, force, workdir)


def _question(model: type[M], **given: object) -> M:
    try:
        return validated(model, given, "")
    except InputError as error:
        flag, _, problem = str(error).removeprefix(": ").partition(":")
        raise InputError(f"--{flag.replace('_', '-')}:{problem}") from None


def _read(data: Path, column: str | None, settings: list[str]) -> dict[str, object]:
    from fhe_assay.readers import read_numbers
    from fhe_assay.schema.data import Layout

    keys = {"column": (column.isdecimal() and int(column)) or column} if column else {}
    for setting in settings:
        if not isinstance(given := parse_yaml(setting, "--read"), dict):
            raise InputError(f"--read: write it as 'KEY: VALUE', with the space (got {setting!r})")
        keys |= given
    layout = validated(Layout, keys, "--read")
    try:
        numbers = read_numbers(data, layout)
    except InputError as error:
        raise InputError(
            f"{error}\nA key of `data` is set here with --read 'KEY: VALUE'."
        ) from None
    count, largest = numbers.values.size, float(abs(numbers.values).max())
    if largest > _LARGEST_VALUE:
        raise InputError(f"--data: every value must be a number within ±{_LARGEST_VALUE:g}")
    said = f"{data.name}: {count} values, {numbers.dropped} missing dropped. {numbers.remarks}"
    print(said.removesuffix(". "), file=sys.stderr)
    question = {"values": count, "largest": largest, "data": data, "column": layout.column}
    return question | {"layout": layout.model_dump(exclude_defaults=True, exclude={"column"})}


def _ask(
    kind: str, question: Any, name: str | None, workdir: Path, studies: list[Path] | None
) -> "Answer":
    from fhe_assay.advice.answer import ask
    from fhe_assay.advice.costs import sources

    catalog.add_folders(studies or [])
    # A user's program may print.
    with redirect_stdout(sys.stderr):
        return ask(kind, question, sources(workdir, name))


def _deliver(
    answer: "Answer", as_json: bool, write: Path | None, force: bool, workdir: Path
) -> None:
    from fhe_assay.advice import text
    from fhe_assay.advice.study_file import write_study

    written = None
    if write and answer.leader:
        write_study(write, answer.leader, force)
        written = write
    elif write:
        print(f"{write} is not written, as nothing meets the request", file=sys.stderr)
    if as_json:
        print(text.as_json(answer, workdir, written))
        return
    print(text.as_text(answer, workdir))
    if written:
        print(f"\nCheck it under encryption with:\n  {text.run_command(written, workdir)}")
