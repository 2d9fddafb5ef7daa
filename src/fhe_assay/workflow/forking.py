"""Starts the fork server, through which local jobs run.

Python takes longer to import the harness than many cases take to run. So a rule's command is a tiny
client, and one server, which has imported everything, forks for each job.
"""

import atexit
import functools
import os
import secrets
import select
import shlex
import socket
import subprocess
import sys
import threading

from fhe_assay.provision.aliases import plain, private_folder
from fhe_assay.system.package import PACKAGE, shipped
from fhe_assay.workflow.jobs import client


@functools.cache
def command() -> str:
    """The start of a job's command. Snakemake remembers commands, so the address is not in it."""
    address = private_folder() / f"{secrets.token_hex(8)}.socket"
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(str(address))
    listener.listen(socket.SOMAXCONN)
    atexit.register(address.unlink, missing_ok=True)
    os.environ[client.ADDRESS] = str(address)
    threading.Thread(target=_start_on_demand, args=(listener,), daemon=True).start()
    return f"exec {shlex.quote(sys.executable)} -I -S {shlex.quote(client.__file__)}"


def python_settings() -> dict[str, str]:
    """Lets Snakemake and its jobs, which run in the work folder, import this copy of the harness.

    Nothing for an installed package: its neighbours must not reach a backend's own Python.
    """
    if shipped().is_relative_to(PACKAGE):
        return {}
    folder = plain(PACKAGE.parent) if os.pathsep in str(PACKAGE) else PACKAGE.parent
    search = [str(folder), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return {"PYTHONPATH": os.pathsep.join(dict.fromkeys(filter(None, search)))}


def _start_on_demand(listener: socket.socket) -> None:
    """A server that is killed is started again. If it cannot start, its clients fail."""
    start = [sys.executable, "-P", "-m", "fhe_assay.workflow.jobs.server"]
    status = -1
    with listener:
        while status < 0:
            select.select([listener], [], [])
            status = subprocess.call(
                [*start, str(os.getpid()), str(listener.fileno())],
                env=os.environ | python_settings(),
                stdin=subprocess.DEVNULL,
                pass_fds=[listener.fileno()],
            )
