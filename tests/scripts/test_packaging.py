"""The product as pip installs it, with the checkout out of reach."""

import io
import json
import re
import shutil
import sys
import zipfile
from contextlib import closing
from http.client import HTTPConnection

import pytest

from bridge.module_package import files_under, module_files
from bridge.version import VERSION
from environment import PROGRAMS, ROOT

PIP = (sys.executable, "-m", "pip")


def littered_checkout(user, folder):
    checkout = user.download(folder / "checkout")
    (checkout / "foundry-module/node_modules").mkdir()
    (checkout / "foundry-module/node_modules/tool.js").touch()
    return checkout


@pytest.fixture(scope="module")
def wheel(user, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    checkout = littered_checkout(user, folder)
    # uv builds the wheel from a source archive, which proves that too.
    user.succeed(sys.executable, "-m", "uv", "build", "--system-certs", "-o", folder, checkout)
    shutil.rmtree(checkout)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url(user, tmp_path_factory):
    checkout = littered_checkout(user, tmp_path_factory.mktemp("git"))
    for command in ("init", "add .", "-c user.name=DM -c user.email=dm@example.org commit -m All"):
        user.succeed("git", *command.split(), cwd=checkout)
    return f"git+{checkout.as_uri()}"


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def installed(request, user, tmp_path_factory):
    """The `grapple-bridge` program of a new environment."""
    venv = tmp_path_factory.mktemp("venv")
    user.succeed(sys.executable, "-m", "venv", "--without-pip", venv)
    user.succeed(*PIP, "--python", venv, "install", request.getfixturevalue(request.param))
    return venv / PROGRAMS.name / "grapple-bridge"


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200, path
        return response.read()


def test_the_wheel_holds_the_module_and_the_page_and_no_tools(wheel):
    with zipfile.ZipFile(wheel) as zipped:
        names = {name for name in zipped.namelist() if not re.search(r"\.py$|\.dist-info/", name)}
    module = {f"bridge/foundry-module/{name}" for name in module_files()}
    assert names == module | set(files_under(ROOT, "bridge/practice"))


def test_both_halves_have_one_version(user, wheel, installed):
    assert wheel.name == f"grapple_bridge-{VERSION}-py3-none-any.whl"
    assert user.succeed(installed, "--version").split()[-1] == VERSION


def test_it_serves_the_manifest_and_a_zip_with_every_file_that_it_names(user, installed):
    with user.serve(installed) as (_, port):
        manifest = json.loads(get(port, "/module.json"))
        archive = get(port, manifest["download"].removeprefix(f"http://127.0.0.1:{port}"))
    named = {*manifest["esmodules"], *manifest["styles"], manifest["languages"][0]["path"]}
    assert manifest["version"] == VERSION
    assert named <= set(zipfile.ZipFile(io.BytesIO(archive)).namelist()) == set(module_files())


def test_it_serves_the_page(user, installed):
    with user.serve(installed) as (_, port):
        assert get(port, "/") == (ROOT / "bridge/practice/index.html").read_bytes()


def test_it_plays_a_bout(user, installed):
    assert "pinned" in user.succeed(installed, "play", ROOT / "tests/bouts/d08-pin.toml")


def test_the_lock_file_is_current_and_names_no_mirror(user):
    user.succeed(sys.executable, "-m", "uv", "lock", "--check", "--offline", cwd=ROOT)
    hosts = set(re.findall(r"\w+://([^/]+)", (ROOT / "uv.lock").read_text()))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
