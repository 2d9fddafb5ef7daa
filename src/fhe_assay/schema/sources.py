"""Pinned files: where each comes from, and the datasets made of them."""

from typing import Literal

from pydantic import Field

from fhe_assay.schema.base import Model, Name, Sha256


class UrlSource(Model):
    url: str


class PypiSource(Model):
    pypi: str
    """The project."""
    filename: str
    """One file of one of its releases."""
    member: str | None = None
    """The wanted file inside that archive; none means the archive itself."""
    archive_sha256: Sha256 | None = None


class PinnedFile(Model):
    sha256: Sha256
    sources: list[UrlSource | PypiSource] = []
    """Tried in order, after the cache and ASSAY_MIRROR."""
    gunzip: bool = False
    """The hash is that of the uncompressed content, which is also what the cache keeps."""


class Dataset(Model):
    format: Literal[1] = 1
    name: Name
    description: str
    licence: str
    credit: str
    files: dict[Name, PinnedFile] = Field(min_length=1)
