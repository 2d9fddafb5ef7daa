"""Has the fork server run a job, with this process's output, and ends as the job does."""

import os
import socket
import sys

ADDRESS = "ASSAY_FORK_SERVER"
MOST_BYTES = 1 << 16


def main() -> int:
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(os.environ[ADDRESS])
        socket.send_fds(server, [b"\0".join(map(os.fsencode, sys.argv[1:]))], [1, 2])
        status = server.recv(1)
    return status[0] if status else 1


if __name__ == "__main__":
    sys.exit(main())
