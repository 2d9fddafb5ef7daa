"""The fork server: `python -m fhe_assay.workflow.jobs.server PARENT DESCRIPTOR`."""

import fcntl
import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from fhe_assay.system.lifetime import die_with_parent, fork
from fhe_assay.workflow.jobs import client, stages


def serve(listener: socket.socket) -> None:
    server = os.getpid()
    while True:
        connection, _ = listener.accept()
        with connection:
            message, streams, _, _ = socket.recv_fds(connection, client.MOST_BYTES, 2)
            if streams:
                words = list(map(os.fsdecode, message.split(b"\0")))
                with suppress(Exception):  # The job meets the same fault, and reports it.
                    stages.warm_up(*words)
                gc.freeze()  # Or a collection in the job would copy all our pages.
                fork(lambda: _work(listener, connection, streams, words, server))  # noqa: B023
            for stream in streams:
                os.close(stream)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _work(
    listener: socket.socket,
    connection: socket.socket,
    streams: list[int],
    words: list[str],
    server: int,
) -> None:
    listener.close()
    die_with_parent(server)
    # The connection stirs only when the client dies, which is how Snakemake cancels a job.
    signal.signal(signal.SIGIO, lambda *_: os.kill(os.getpid(), signal.SIGTERM))
    fcntl.fcntl(connection, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(connection, fcntl.F_SETFL, os.O_ASYNC)
    for stream, standard in zip(streams, (1, 2), strict=True):
        os.dup2(stream, standard)
        os.close(stream)
    status = stages.run(*words)
    signal.signal(signal.SIGIO, signal.SIG_IGN)
    connection.sendall(bytes([status]))


def main() -> None:
    parent, descriptor = map(int, sys.argv[1:])
    address = Path(os.environ.pop(client.ADDRESS))
    try:
        die_with_parent(parent)
        serve(socket.socket(fileno=descriptor))
    except (KeyboardInterrupt, SystemExit):
        address.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
