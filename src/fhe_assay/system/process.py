"""Starts a command under the guard, so that it dies with us and its peak memory is its own."""

import os
import select
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

_GUARD = Path(__file__).with_name("guard.py")
_OUT_OF_MEMORY = ", as happens when memory runs out (free some, or lower --memory or --cores)"


@dataclass(frozen=True)
class Exit:
    status: int
    peak_bytes: int | None

    def __str__(self) -> str:
        if self.status >= 0:
            return f"exited with status {self.status}"
        cause = _OUT_OF_MEMORY if -self.status == signal.SIGKILL else ""
        return f"was ended by signal {-self.status} ({signal.strsignal(-self.status)}){cause}"


class GuardedProcess:
    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        env: Mapping[str, str],
        log: IO[bytes],
        *,
        piped: bool = False,
        wipes: bool = False,
    ) -> None:
        """With `wipes`, the folder is removed should we die while the command runs."""
        lifeline, self._lifeline = os.pipe()
        self._report, report = os.pipe()
        self._exit: Exit | None = None
        words = [str(lifeline), str(report), "wipe" if wipes else "keep", *command]
        self._guard = subprocess.Popen(
            [sys.executable, "-I", "-S", _GUARD, *words],
            cwd=folder,
            env=env,
            stdin=subprocess.PIPE if piped else subprocess.DEVNULL,
            stdout=subprocess.PIPE if piped else log,
            stderr=log,
            bufsize=0,
            pass_fds=(lifeline, report),
            start_new_session=True,
        )
        os.close(lifeline)
        os.close(report)
        self.stdin, self.stdout = self._guard.stdin, self._guard.stdout

    def finish(self, patience: float | None = None) -> Exit:
        """Close its input and wait; end it after `patience` seconds."""
        if self._exit is None:
            try:
                if self.stdin:
                    self.stdin.close()
                select.select([self._report], [], [], patience)
            finally:
                with suppress(BrokenPipeError):
                    os.write(self._lifeline, b".")
                os.close(self._lifeline)
                # Until it is reaped its number is ours, and names the group it may have left.
                os.waitid(os.P_PID, self._guard.pid, os.WEXITED | os.WNOWAIT)
                with suppress(ProcessLookupError):
                    os.killpg(self._guard.pid, signal.SIGKILL)
                self._guard.wait()
                report = os.read(self._report, 64).split()
                os.close(self._report)
                if self.stdout:
                    self.stdout.close()
                self._exit = (
                    Exit(int(report[0]), int(report[1]) * 1024)
                    if report
                    else Exit(-signal.SIGKILL, None)
                )
        return self._exit
