"""Ways to make things go wrong: a bad web server, gates to stop a run at, and small disks."""

import hashlib
import shlex
import subprocess
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
import yaml
from support import ASSAY

CONTENT = b"0123456789abcdef" * 4096
SHA256 = hashlib.sha256(CONTENT).hexdigest()
_PATIENCE_SECONDS = 300


class _Handler(BaseHTTPRequestHandler):
    """The first part of the path says how to misbehave."""

    def do_GET(self):
        manner = self.path.split("/")[1]
        self.server.requests[manner] += 1
        if manner == "flaky":
            manner = "503" if self.server.requests[manner] < 3 else "whole"
        if manner == "gated":
            manner = "stalls" if self.server.holding else "whole"
        if manner.isdigit():
            self.send_error(int(manner))
            return
        self.send_response(200)
        if manner != "unmeasured":
            self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        with suppress(ConnectionError):
            self._send_body(manner)

    def do_HEAD(self):
        manner = self.path.split("/")[1]
        self.send_response(int(manner) if manner.isdigit() else 200)
        self.end_headers()

    def _send_body(self, manner):
        if manner == "trickles":
            for start in range(0, len(CONTENT), 8):
                self.wfile.write(CONTENT[start : start + 8])
                self.server.closing.wait(0.012)
            return
        self.wfile.write(CONTENT if manner == "whole" else CONTENT[: len(CONTENT) // 2])
        if manner == "stalls":
            self.server.closing.wait()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.holding, self.closing = Counter(), False, threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, manner):
        return f"http://127.0.0.1:{self.server_port}/{manner}/numbers.txt"

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


def add_dataset(sandbox, *urls, name="numbers"):
    folder = sandbox.site / "toy_study/datasets"
    folder.mkdir(exist_ok=True)
    files = {"numbers.txt": {"sha256": SHA256, "sources": [{"url": url} for url in urls]}}
    about = {"name": name, "description": "test", "licence": "none", "credit": "none"}
    (folder / f"{name}.yaml").write_text(yaml.safe_dump(about | {"files": files}))


def shell(script):
    return ["sh", "-c", script]


def note(event):
    """A shell command that adds a line to the sandbox's journal."""
    return f'echo {event} $$ >> "$TOY_JOURNAL"'


def count(sandbox, event):
    return sum(name == event for name, _ in sandbox.events())


def wait_until(condition, process=None):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert process is None or process.poll() is None, process.communicate()
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)


def processes_of(sandbox):
    """Whatever was started in this sandbox and still lives, however it was detached."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get("TOY_JOURNAL") == str(sandbox.journal):
                found.append(process)
    return found


def with_mounts(script):
    """The `assay` command, run after `script` among mounts that no other process sees."""
    private = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run(["sh", "-c", shlex.join([*private, "true"])], capture_output=True).returncode:
        pytest.skip("this system allows no private mounts")
    return (*private, "sh", "-ec", script, "sh", *ASSAY)
