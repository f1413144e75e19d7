"""Puts the zip together: Python, the locked packages, the project, examples and licences."""

import re
import shutil
import subprocess
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from click import ClickException

from bridge.translate import languages
from bridge.version import VERSION
from environment import ROOT, UV
from windows import python

FOLDER = "grapple-bridge"
LAUNCHER = "grapple-bridge.cmd"

# Named by release, so that one unzipped over another imports no leftovers.
_PACKAGES = f"packages-{VERSION}"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def _uv(*arguments: str | Path) -> None:
    done = subprocess.run(
        [UV, "--system-certs", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise ClickException(f"uv could not gather the packages:\n{done.stderr}")


def install_packages(target: Path, licences: Path, scratch: Path) -> None:
    locked = scratch / "requirements.txt"
    _uv("export", "--frozen", "--no-dev", "--no-emit-project", "--output-file", locked)
    platform = ("--python-platform=windows", f"--python-version={python.RECIPE.version}")
    _uv("pip", "install", *platform, "--only-binary=:all:", "--target", target, "-r", locked)
    for package in distributions(path=[str(target)]):
        (licences / package.name).mkdir(parents=True)
        for file in package.files or ():
            if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file)):
                shutil.copy(target / file, licences / package.name)
    shutil.rmtree(target / "bin", ignore_errors=True)  # Launchers for the system that builds.
    # Babel has 30 MB of dates and currencies, and reads those of our own languages alone.
    needed = {"root", *(code.partition("-")[0] for code in languages())}
    for data in target.glob("babel/locale-data/*.dat"):
        if data.stem.partition("_")[0] not in needed:
            data.unlink()
    _uv("build", "--wheel", "--out-dir", scratch)
    shutil.unpack_archive(next(scratch.glob("*.whl")), target, "zip")


def _copy_for_windows(source: Path, folder: Path) -> None:
    """Copy a text file with the line endings that cmd and Notepad expect."""
    folder.mkdir(exist_ok=True)
    (folder / source.name).write_text(source.read_text("utf-8"), "utf-8", newline="\r\n")


def build(out: Path) -> Path:
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        top = scratch / FOLDER
        licences = top / "licences"
        python.install(top / "python", licences, rf"..\{_PACKAGES}")
        install_packages(top / _PACKAGES, licences, scratch)
        if lacking := [each.name for each in licences.iterdir() if not any(each.iterdir())]:
            raise ClickException(f"No licence was found for {', '.join(lacking)}.")
        for name in (LAUNCHER, "README.txt"):
            _copy_for_windows(Path(__file__).with_name(name), top)
        shutil.copytree(ROOT / "docs/examples", top / "examples")
        name = f"grapple-bridge-{VERSION}-windows"
        shutil.make_archive(str(scratch / name), "zip", scratch, FOLDER)
        return Path(shutil.move(scratch / f"{name}.zip", out / f"{name}.zip"))
