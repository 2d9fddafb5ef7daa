"""Asks servers whether they answer, all at once and downloading nothing."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import rattler
import requests

from fhe_assay.provision import download, toolchain
from fhe_assay.schema.sources import PypiSource, UrlSource

_LONGEST_WAIT_SECONDS = 5
_HEAD_NOT_ALLOWED = 405


def source_url(source: UrlSource | PypiSource) -> str:
    if isinstance(source, UrlSource):
        return source.url
    return f"{download.index_url().rstrip('/')}/{source.pypi}/"


def channel_url() -> str:
    return f"{rattler.Channel(toolchain.channel()).base_url}noarch/repodata.json"


def obstacles(urls: Iterable[str]) -> dict[str, str]:
    """Why each address does not answer; empty for one that does."""
    distinct = list(dict.fromkeys(urls))
    with ThreadPoolExecutor(16) as pool:
        return dict(zip(distinct, pool.map(_obstacle, distinct), strict=True))


def _obstacle(url: str) -> str:
    timeout = min(download.patience(), _LONGEST_WAIT_SECONDS)
    try:
        response = requests.head(url, timeout=timeout, allow_redirects=True)
        if response.status_code != _HEAD_NOT_ALLOWED:
            response.raise_for_status()
    except requests.RequestException as error:
        return download.describe(error)
    return ""
