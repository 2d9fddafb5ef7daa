"""Keeps a user's values out of all that a case leaves behind.

Nothing here knows the values, which a workload may have scaled or a backend printed in any form.
So only what is known to be harmless passes: listed metrics, vetted messages, and of other text
the words that stand in the source code.
"""

import builtins
import errno
import inspect
import os
import re
import sys
import tempfile
import traceback
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from fhe_assay.schema.metrics import Metric
from fhe_assay.system.errors import AssayError, InputError, Vetted
from fhe_assay.workload.contract import Task, Workload

_MASK = "…"
_WORD = re.compile(r"""[^\s()\[\]{}<>'"`,;:=|]*[^\s()\[\]{}<>'"`,;:=|.?!]""")
_SOURCE_SUFFIXES = (".py", ".c", ".cpp", ".hpp", ".go", ".rs", ".sh")
_ERRORS = ("mae", "max_error")
_PUBLIC_METRICS = (
    *("*_cpu", "*_wall", "*_cycles", "*_instructions", "*_bytes", "*peak_memory", "noise_ratio"),
    *("input_count", "input_dropped", "input_left_out", "ciphertexts", "slots"),
    *("multiplications", "additions", "depth", "noise_budget_bits", *_ERRORS),
)


class Screen:
    """Where the task's data is public, everything passes as it is."""

    def __init__(
        self, workload: Workload[Any], task: Task[Any], backend_folders: Iterable[Path] = ()
    ) -> None:
        data_file = task.data.file if task.data else None
        other_files = workload.files_hold_data and any(name != data_file for name in task.files)
        self.private = task.private or other_files
        self._hint = "" if other_files else "; `public: true` under `data` shows it"
        self._workload, self._task, self._backend_folders = workload, task, tuple(backend_folders)

    def text(self, message: str) -> str:
        if not self.private:
            return str(message)
        if isinstance(message, Vetted):
            return message.if_private
        return _WORD.sub(lambda word: word[0] if self._is_code(word[0]) else _MASK, message)

    def reason(self, cause: str | BaseException) -> str:
        """As `text`, and it says how to see what is masked."""
        if isinstance(cause, BaseException):
            is_vetted = len(cause.args) == 1 and isinstance(cause.args[0], Vetted)
            cause = cause.args[0] if is_vetted else str(cause)
        shown = self.text(cause)
        masked = self.private and _MASK in shown
        return f"{shown} ({_MASK} may be your data{self._hint})" if masked else shown

    def traceback(self, error: BaseException) -> str:
        if not self.private:
            return "".join(traceback.format_exception(error))
        frames = "".join(traceback.format_tb(error.__traceback__))
        last = f"{type(error).__name__}: {self.reason(error)}"
        return f"Traceback (most recent call last):\n{frames}{last}\n"

    def passes(self, name: str, declared: Collection[str]) -> bool:
        """Whether a metric or a detail of this name may be recorded."""
        patterns = (*_PUBLIC_METRICS, *declared)
        return not self.private or any(fnmatchcase(name, pattern) for pattern in patterns)

    def metric(self, name: str, metric: Metric) -> Metric:
        # An error is a difference from a value, whose last digits it carries in its own.
        value = float(f"{metric.value:.3g}") if self.private and name in _ERRORS else metric.value
        return replace(metric, value=value, note=self.text(metric.note))

    @contextmanager
    def guarding(self) -> Iterator[None]:
        """Screen what the block raises, and what it or its child processes print."""
        if not self.private:
            yield
            return
        with tempfile.TemporaryFile("a+", encoding="utf-8", errors="replace") as printed:
            try:
                with _printing_into(printed):
                    yield
            except InputError as error:
                raise InputError(self.reason(error)) from None
            except AssayError as error:
                raise type(error)(self.reason(error)) from None
            except OSError:
                raise
            except Exception as error:
                raise AssayError(self.traceback(error)) from None
            finally:
                with suppress(OSError):  # A full disk must not hide the first fault.
                    printed.seek(0)
                    sys.stderr.writelines(map(self.text, printed))
                    sys.stderr.flush()

    def _is_code(self, word: str) -> bool:
        if not any(map(str.isalnum, word)):
            return word.isprintable()
        return word[0].isalpha() and word.lower() in self._vocabulary

    @cached_property
    def _vocabulary(self) -> set[str]:
        study = Path(inspect.getfile(type(self._workload))).parents[1]
        folders = (Path(__file__).parent, study, *self._backend_folders)
        sources = (p for each in folders for p in each.rglob("*") if p.suffix in _SOURCE_SUFFIXES)
        texts = [path.read_text("utf-8", errors="replace") for path in sources if path.is_file()]
        texts += [*dir(builtins), *map(os.strerror, errno.errorcode)]
        texts += [*self._task.backends, *self._task.variants]
        text = "\n".join(texts).lower()
        return {*_WORD.findall(text), *re.findall(r"\w+", text)}


@contextmanager
def _printing_into(file: IO[str]) -> Iterator[None]:
    with ExitStack() as undo:
        for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
            stream.flush()
            original = os.dup(descriptor)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, descriptor)
            undo.callback(stream.flush)
            os.dup2(file.fileno(), descriptor)
        with redirect_stdout(file), redirect_stderr(file):
            yield
