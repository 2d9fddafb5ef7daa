import subprocess

import pytest

from fhe_assay.running.recording import commit_of


def git(checkout, *arguments):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    ask = ["git", "-C", checkout, *author, *arguments]
    return subprocess.run(ask, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("edited", "mark"), [("results", ""), ("figures", ""), ("impls", "-dirty")]
)
def test_only_an_edited_source_marks_the_commit(tmp_path, edited, mark):
    file = tmp_path / edited / "file"
    file.parent.mkdir()
    file.write_text("before")
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "First")
    file.write_text("after")
    assert commit_of(tmp_path) == git(tmp_path, "rev-parse", "HEAD")[:12] + mark


def test_an_installed_package_has_no_commit(tmp_path):
    assert commit_of(tmp_path) == ""
