"""A tiny launcher: `guard.py LIFELINE_FD REPORT_FD wipe|keep COMMAND...`, in a session of its own.

It ends the command and all that it started when the lifeline pipe closes, however the parent
died. It writes `exit-status peak-KiB` to the report pipe. With `wipe` it removes the working
folder, which may hold keys and data, if the parent has died: a living one writes a byte first.

A forked child inherits its parent's peak memory, even this interpreter's few megabytes. So a
shell forks the command and exits, and the guard adopts it.
"""

import ctypes
import os
import resource
import select
import signal
import sys
from _thread import allocate_lock, start_new_thread

_PR_SET_CHILD_SUBREAPER = 36
# The command waits for its shell to exit, which could otherwise reap it first.
_SHELL = 'exec 7<&0; { read -r _ <&8; exec "$@" <&7 7<&- 8<&- 9>&-; } & echo $! >&9'
_ending = allocate_lock()


def _end_all() -> None:
    """Ninja and daemons leave our process group, but their orphans all come to us."""
    _ending.acquire()  # For good: the other thread must not cut the wiping short.
    while children := _children():
        for child in children:
            try:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
            except (ProcessLookupError, ChildProcessError):
                continue  # The other thread was quicker.
    if sys.argv[3] == "wipe" and _lifeline_events(0) == select.POLLHUP:
        import shutil

        shutil.rmtree(os.getcwd(), ignore_errors=True)  # noqa: PTH109
    os.killpg(0, signal.SIGKILL)


def _lifeline_events(timeout: int | None) -> int:
    poll = select.poll()
    poll.register(int(sys.argv[1]), select.POLLIN)
    return sum(events for _, events in poll.poll(timeout))


def _children() -> list[int]:
    try:
        with open(f"/proc/self/task/{os.getpid()}/children") as listing:  # noqa: PTH123
            return [int(word) for word in listing.read().split()]
    except OSError:
        return []


def _watch() -> None:
    _lifeline_events(None)
    _end_all()


def _adopt(command: list[str]) -> int:
    pid_read, pid_write = _high_pipe()
    gate_read, gate_write = _high_pipe()
    shell = os.posix_spawn(
        "/bin/sh",
        ["sh", "-c", _SHELL, "assay", *command],
        os.environ,
        file_actions=[(os.POSIX_SPAWN_DUP2, gate_read, 8), (os.POSIX_SPAWN_DUP2, pid_write, 9)],
        setsigdef=[signal.SIGPIPE, signal.SIGXFSZ],
    )
    os.close(pid_write)
    os.waitpid(shell, 0)
    os.close(gate_write)
    return int(os.read(pid_read, 32))


def _high_pipe() -> tuple[int, int]:
    """A pipe clear of the descriptors that the shell is handed."""
    ends = os.pipe()
    return ends if min(ends) > 9 else _high_pipe()


def main() -> None:
    lifeline, report = int(sys.argv[1]), int(sys.argv[2])
    os.set_inheritable(lifeline, False)
    os.set_inheritable(report, False)
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would hold the secret key.
    try:
        command = _adopt(sys.argv[4:])
        start_new_thread(_watch, ())
        _, status, usage = os.wait4(command, 0)
        os.write(report, f"{os.waitstatus_to_exitcode(status)} {usage.ru_maxrss}".encode())
    except (ChildProcessError, BrokenPipeError):
        pass  # The lifeline has closed.
    finally:
        _end_all()


if __name__ == "__main__":
    main()
