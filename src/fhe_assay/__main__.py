import os
import sys


def start() -> None:
    # A user's program that loops over a set of strings must be the same in the planner and its job.
    if os.name == "posix" and "PYTHONHASHSEED" not in os.environ:
        command = [sys.executable, *sys.orig_argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONHASHSEED": "0"})
    from fhe_assay.cli import main

    main()


if __name__ == "__main__":
    start()
