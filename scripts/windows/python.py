"""A trimmed Python for Windows, from the conda-forge packages that `python.toml` pins."""

import io
import tarfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZipFile

import msgspec
import zstandard
from click import ClickException


class Package(msgspec.Struct):
    archive: str
    sha256: str
    files: list[str]
    notice: str = ""
    """The licence notice for a package that comes with no licence file."""


class Recipe(msgspec.Struct):
    version: str
    channel: str
    leave_out: list[str]
    packages: dict[str, Package]


RECIPE = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=Recipe)


def _download(package: Package) -> ZipFile:
    url = f"{RECIPE.channel}/{package.archive}"
    try:
        with urlopen(url, timeout=120) as response:
            content = response.read()
    except (OSError, HTTPException) as error:
        raise ClickException(f"Cannot download {url} ({error}). Check the connection.") from None
    if sha256(content).hexdigest() != package.sha256:
        raise ClickException(f"{url} does not have the hash in python.toml. Try again.")
    return ZipFile(io.BytesIO(content))


def _files_in(conda: ZipFile) -> Iterator[tuple[str, bytes]]:
    """Yield each file of a conda package, which is a zip of two tar files."""
    for part in (name for name in conda.namelist() if name.endswith(".tar.zst")):
        stream = zstandard.ZstdDecompressor().stream_reader(conda.read(part))
        with tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield member.name, file.read()


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def install(folder: Path, licences: Path, packages: str) -> None:
    """Install a Python in `folder` that finds packages only in `packages`, a path from there."""
    for name, package in RECIPE.packages.items():
        (licences / name).mkdir(parents=True)
        if package.notice:
            _write(licences / name / "NOTICE.txt", package.notice.encode())
        for path, content in _files_in(_download(package)):
            if path.startswith("info/licenses/"):
                _write(licences / name / path.removeprefix("info/licenses/"), content)
            elif _matches(path, package.files) and not _matches(path, RECIPE.leave_out):
                # Windows looks for a DLL beside the program.
                _write(folder / path.removeprefix("Library/bin/"), content)
    # Named after the DLL, so that it holds for pythonw.exe too.
    search_path = folder / f"python{RECIPE.version.replace('.', '')}._pth"
    search_path.write_text("\n".join([".", "DLLs", "Lib", packages, ""]), newline="\r\n")
