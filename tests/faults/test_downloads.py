import io
import tarfile
import zipfile

import pytest
from fault_support import CONTENT, SHA256, add_dataset

from fhe_assay.provision import archives, pinned
from fhe_assay.schema.sources import PinnedFile
from fhe_assay.system.errors import InputError, ProvisionError, Unavailable

pytestmark = pytest.mark.usefixtures("private_cache")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("fhe_assay.provision.download.time.sleep", lambda _: None)


def fetch(*urls):
    pin = PinnedFile(sha256=SHA256, sources=[{"url": url} for url in urls])
    return pinned.fetch("numbers.txt", pin)


@pytest.mark.parametrize(
    ("manner", "tries"),
    [("404", 1), ("403", 1), ("503", 3), ("429", 3), ("truncates", 3), ("unmeasured", 1)],
)
def test_a_bad_source_gives_way_to_the_next(server, manner, tries):
    assert fetch(server.url(manner), server.url("whole")).read_bytes() == CONTENT
    assert server.requests == {manner: tries, "whole": 1}


@pytest.mark.parametrize("manner", ["stalls", "trickles"])
def test_a_slow_source_is_given_up(server, monkeypatch, private_cache, manner):
    monkeypatch.setenv("ASSAY_DOWNLOAD_TIMEOUT", "0.2")
    with pytest.raises(Unavailable, match=r"it stalled.*ASSAY_MIRROR"):
        fetch(server.url(manner))
    assert not [path for path in private_cache.rglob("*") if path.stat().st_size and path.is_file()]


def test_a_passing_fault_is_outlasted(server):
    assert fetch(server.url("flaky")).read_bytes() == CONTENT


def test_wrong_content_is_a_failure_and_not_a_skip(server):
    with pytest.raises(ProvisionError, match="wrong checksum"):
        fetch(server.url("unmeasured"), server.url("404"))


def test_a_damaged_download_is_fetched_again(server, capsys):
    fetch(server.url("whole")).write_bytes(CONTENT[::-1])
    assert fetch(server.url("whole")).read_bytes() == CONTENT
    assert "damaged" in capsys.readouterr().err


def test_a_password_in_an_address_is_never_repeated(server, capsys):
    with pytest.raises(Unavailable) as refusal:
        fetch(server.url("404").replace("://", "://me:hunter2@"))
    assert "hunter2" not in f"{refusal.value}{capsys.readouterr()}"


@pytest.mark.parametrize("written", ["soon", "0", "-1", "nan"])
def test_a_bad_timeout_is_refused(server, monkeypatch, written):
    monkeypatch.setenv("ASSAY_DOWNLOAD_TIMEOUT", written)
    with pytest.raises(InputError, match="ASSAY_DOWNLOAD_TIMEOUT"):
        fetch(server.url("whole"))


def test_when_every_source_fails_only_its_cases_are_skipped(sandbox, server):
    add_dataset(sandbox, *map(server.url, ("stalls", "truncates", "404")))
    sandbox.toy_experiments(
        {"backends": ["model"], "points": [{}, {"count": 5, "dataset": "numbers"}]}
    )
    sandbox.assay("run", "toy", env={"ASSAY_DOWNLOAD_TIMEOUT": "1"}, expect=0)
    assert sandbox.summary(status="ok")
    for row in sandbox.summary(status="skipped") or [{"reason": ""}]:
        assert all(w in row["reason"] for w in ("stalled", "HTTP 404", "ASSAY_MIRROR", SHA256))
    assert server.requests["stalls"] == 3


def write_tar(path, name, link=""):
    with tarfile.open(path, "w:gz") as tar:
        member = tarfile.TarInfo(name)
        if link:
            member.type, member.linkname = tarfile.SYMTYPE, link
        else:
            member.size = len(CONTENT)
        tar.addfile(member, io.BytesIO(CONTENT))


def write_zip(path, name):
    with zipfile.ZipFile(path, "w") as zipped:
        zipped.writestr(name, CONTENT)


@pytest.mark.parametrize("write", [write_tar, write_zip])
@pytest.mark.parametrize("name", ["../out", "lib/../../out", "{folder}/out"])
def test_an_archive_that_points_outside_is_refused(tmp_path, write, name):
    write(tmp_path / "archive", name.format(folder=tmp_path))
    with pytest.raises(ProvisionError, match="points outside its folder"):
        archives.unpack(tmp_path / "archive", "", tmp_path / "target")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("link", ["../../out", "{folder}/out"])
def test_a_link_that_points_outside_is_refused(tmp_path, link):
    write_tar(tmp_path / "archive", "lib/link", link.format(folder=tmp_path))
    with pytest.raises(ProvisionError, match="points outside its folder"):
        archives.unpack(tmp_path / "archive", "", tmp_path / "target")


def test_half_an_archive_is_refused(tmp_path):
    archive = tmp_path / "archive"
    write_tar(archive, "lib/file")
    archive.write_bytes(archive.read_bytes()[:-120])
    with pytest.raises(ProvisionError, match=r"whole archive|neither a tar"):
        archives.unpack(archive, "lib", tmp_path / "target")
