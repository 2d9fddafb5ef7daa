"""`./assay`, in a tiny checkout whose one requirement is a local wheel."""

import hashlib
import os
import shutil
import subprocess
import sys
import zipfile

from support import REPOSITORY


def pin(checkout, version, *, tampered=False):
    wheel = checkout.parent / f"tiny-{version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        info = f"tiny-{version}.dist-info"
        archive.writestr("tiny.py", f"VERSION = {version}")
        archive.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: tiny\nVersion: {version}"
        )
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", "tiny.py,,\n")
    digest = hashlib.sha256(wheel.read_bytes() + b"!" * tampered).hexdigest()
    (checkout / "requirements/run.txt").write_text(f"tiny=={version} --hash=sha256:{digest}\n")


def launch(checkout):
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": checkout.parent.as_uri()}
    command = [sys.executable, checkout / "assay", "run", "a b"]
    return subprocess.run(command, cwd=checkout.parent, env=env, capture_output=True, text=True)


def test_it_installs_once_follows_the_pins_and_checks_their_hashes(tmp_path):
    checkout = tmp_path / "Zoë's checkout"
    (checkout / "src/fhe_assay").mkdir(parents=True)
    (checkout / "requirements").mkdir()
    shutil.copy(REPOSITORY / "assay", checkout)
    program = "import sys, tiny; print(tiny.VERSION, sys.argv[1:]); sys.exit(3)"
    (checkout / "src/fhe_assay/__main__.py").write_text(program)

    pin(checkout, 1)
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
