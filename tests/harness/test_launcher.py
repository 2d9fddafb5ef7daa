"""`./assay`, in a tiny checkout whose requirements are local wheels."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import REPOSITORY

# Passes for Python 3.99, and notes what it is asked to do.
IMPOSTOR = f"""#!/bin/sh
[ "$1" = -c ] && echo cpython-399-x86_64-linux-gnu && exit
echo "$@" >> "$0.asked"
exec "{sys.executable}" "$@"
"""


def requirement(checkout, name, version, *, tampered=False):
    module = name.replace("-", "_")
    wheel = checkout.parent / f"{module}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        info = f"{module}-{version}.dist-info"
        archive.writestr(f"{module}.py", f"VERSION = {version}")
        archive.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
        )
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", f"{module}.py,,\n")
    digest = hashlib.sha256(wheel.read_bytes() + b"!" * tampered).hexdigest()
    return f"{name}=={version} \\\n    --hash=sha256:{digest}\n"


def pin(checkout, version, *, tampered=False):
    pins = requirement(checkout, "py-rattler", 1)
    pins += requirement(checkout, "tiny", version, tampered=tampered)
    (checkout / "requirements/run.txt").write_text(pins)


def launch(checkout):
    env = os.environ | {"PYTHONPATH": str(checkout.parent / "lent")}
    env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": checkout.parent.as_uri()}
    env["PATH"] = f"{checkout.parent}{os.pathsep}{env['PATH']}"
    command = [sys.executable, checkout / "assay", "run", "a b"]
    return subprocess.run(command, cwd=checkout.parent, env=env, capture_output=True, text=True)


@pytest.fixture
def checkout(tmp_path):
    checkout = tmp_path / "Zoë's checkout"
    (checkout / "src/fhe_assay").mkdir(parents=True)
    (checkout / "requirements").mkdir()
    shutil.copy(REPOSITORY / "assay", checkout)
    program = "import sys, tiny; print(tiny.VERSION, sys.argv[1:]); sys.exit(3)"
    (checkout / "src/fhe_assay/__main__.py").write_text(program)
    pin(checkout, 1)
    return checkout


@pytest.fixture
def impostor(checkout):
    """The one Python that suits the requirements; it is not on PATH."""
    launcher = checkout / "assay"
    launcher.write_text(re.sub(r"SUITABLE = .*", 'SUITABLE = ("3.99",)', launcher.read_text()))
    (path := checkout.parent / "impostor").write_text(IMPOSTOR)
    path.chmod(0o755)
    # Lending our pip saves the seconds that ensurepip takes for each environment.
    (lent := checkout.parent / "lent").mkdir()
    (lent / "pip").symlink_to(pytest.importorskip("pip").__path__[0])
    (lent / "ensurepip.py").touch()
    return path


def test_it_installs_once_follows_the_pins_and_checks_their_hashes(checkout):
    first, second = launch(checkout), launch(checkout)
    assert (first.returncode, first.stdout) == (3, "1 ['run', 'a b']\n"), first.stderr
    assert "Installing" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")

    pin(checkout, 2, tampered=True)
    refused = launch(checkout)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "install.log" in refused.stderr and "Traceback" not in refused.stderr

    pin(checkout, 2)
    assert launch(checkout).stdout.startswith("2 ")


def test_an_unsuitable_python_gives_way_to_one_on_path(checkout, impostor):
    impostor.rename(checkout.parent / "python3.99")
    outcome = launch(checkout)
    assert outcome.stdout.startswith("1 ") and "Fetching" not in outcome.stderr, outcome.stderr
    assert "-m venv" in (checkout.parent / "python3.99.asked").read_text()


def test_without_a_suitable_python_one_is_fetched_even_after_a_failure(checkout, impostor):
    fetcher = checkout / "requirements/fetch_python.py"
    fetcher.write_text("raise SystemExit('no network')")
    pin(checkout, 1, tampered=True)
    failed = launch(checkout)
    assert failed.returncode == 1 and "needs a C compiler" in failed.stderr

    fetcher.write_text(
        "import os, shutil, sys, py_rattler\n"
        "os.makedirs(sys.argv[2] + '/bin')\n"
        "shutil.copy('impostor', sys.argv[2] + '/bin/python3')\n"
    )
    pin(checkout, 1)
    outcome = launch(checkout)
    assert outcome.stdout.startswith("1 ") and "Fetching Python 3.99" in outcome.stderr
    assert "-m venv" in (checkout / ".venv/python/bin/python3.asked").read_text()
