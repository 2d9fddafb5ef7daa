"""Brings one source of a pinned file to disk, with bounded retries."""

import functools
import os
import subprocess
import sys
import time
from pathlib import Path

import pooch
import pypi_simple
import requests

from fhe_assay.schema.sources import PypiSource, UrlSource
from fhe_assay.system.errors import InputError, Unavailable, without_credentials

_TRIES = 3
_SLOWEST_BYTES_A_SECOND = 1024


def download(source: UrlSource | PypiSource, target: Path) -> None:
    timeout = patience()
    for attempt in range(1, _TRIES + 1):
        try:
            url = source.url if isinstance(source, UrlSource) else _release_url(source, timeout)
            pooch.HTTPDownloader(_Pace(timeout), timeout=timeout)(url, str(target), None)
        except requests.RequestException as error:
            print(f"try {attempt} of {_TRIES}: {without_credentials(str(error))}", file=sys.stderr)
            status = None if error.response is None else error.response.status_code
            if attempt == _TRIES or (status and status < 500 and status != 429):
                raise Unavailable(describe(error)) from None
            time.sleep(0.25 * attempt)
        else:
            return


def patience() -> float:
    """Seconds that a server may stay silent."""
    written = os.environ.get("ASSAY_DOWNLOAD_TIMEOUT") or "30"
    if not written.replace(".", "", 1).isdecimal() or not float(written):
        raise InputError(f"ASSAY_DOWNLOAD_TIMEOUT: '{written}' is not a positive number of seconds")
    return float(written)


def describe(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"HTTP {error.response.status_code}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was cut short"
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate is not trusted"
    if isinstance(error, requests.Timeout) or "timed out" in str(error):
        return "it stalled"
    return "no connection" if isinstance(error, requests.ConnectionError) else type(error).__name__


def index_url() -> str:
    chosen = os.environ.get("PIP_INDEX_URL") or _configured_index()
    return chosen or pypi_simple.PYPI_SIMPLE_ENDPOINT


class _Pace:
    """Stands in for pooch's progress bar, to end a download that only trickles."""

    def __init__(self, grace_seconds: float) -> None:
        self._deadline = time.monotonic() + grace_seconds
        self.total = 0

    def update(self, count: int) -> None:
        self._deadline += count / _SLOWEST_BYTES_A_SECOND
        if time.monotonic() > self._deadline:
            raise requests.Timeout("the download only trickles")

    def reset(self) -> None:
        self._deadline = float("inf")

    def close(self) -> None:
        pass


def _release_url(source: PypiSource, timeout: float) -> str:
    try:
        with pypi_simple.PyPISimple(index_url()) as index:
            packages = index.get_project_page(source.pypi, timeout=timeout).packages
    except pypi_simple.NoSuchProjectError:
        packages = []
    except (pypi_simple.UnsupportedContentTypeError, pypi_simple.UnsupportedRepoVersionError):
        raise Unavailable("the package index gave an answer that is not understood") from None
    for package in packages:
        if package.filename == source.filename:
            return package.url
    raise Unavailable("not on the package index")


@functools.cache
def _configured_index() -> str:
    """The index that the user has configured for pip, if any."""
    ask = [sys.executable, "-m", "pip", "config", "get", "global.index-url"]
    return subprocess.run(ask, capture_output=True, text=True).stdout.strip()
