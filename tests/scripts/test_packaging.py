"""The product installed from a wheel and from a git URL, with the checkout out of reach."""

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
from bridge.protocol.commands import Act, Order, SetHold
from bridge.translate import LOCALE
from bridge.version import VERSION
from environment import PROGRAMS, ROOT, UV
from tests.harness.controller import HeadlessController
from tests.harness.process import Bridge
from tests.support.game import keep
from windows import bundle

pytestmark = pytest.mark.xdist_group("packaging")  # One worker, so one build.

CATALOGUE = "bridge/locale/xx.po"


def littered_checkout(user, folder):
    checkout = user.download(folder / "checkout")
    (checkout / "foundry-module/node_modules").mkdir()
    (checkout / "foundry-module/node_modules/tool.js").touch()
    (checkout / CATALOGUE).parent.mkdir(exist_ok=True)
    (checkout / CATALOGUE).write_text('msgid "Grab"\nmsgstr "Barg"\n')
    return checkout


@pytest.fixture(scope="module")
def wheel(user, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    checkout = littered_checkout(user, folder)
    # uv builds the wheel from a source archive, which proves that too.
    user.succeed(UV, "build", "--system-certs", "-o", folder, checkout)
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
    source = request.getfixturevalue(request.param)
    user.succeed(UV, "--system-certs", "pip", "install", "--python", venv, source)
    return venv / PROGRAMS.name / "grapple-bridge"


@pytest.fixture
async def bridge(user, installed, tmp_path):
    async with Bridge(tmp_path, [installed], user.environ) as running:
        yield running


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200, path
        return response.read()


def test_the_wheel_holds_the_module_the_page_and_the_catalogues_and_no_tools(wheel):
    with zipfile.ZipFile(wheel) as zipped:
        names = {name for name in zipped.namelist() if not re.search(r"\.py$|\.dist-info/", name)}
    module = {f"bridge/foundry-module/{name}" for name in module_files()}
    catalogues = {CATALOGUE, *(f"bridge/locale/{po.name}" for po in LOCALE.glob("*.po*"))}
    assert names == module | catalogues | set(files_under(ROOT, "bridge/practice"))


def test_both_halves_have_one_version(user, wheel, installed):
    assert wheel.name == f"grapple_bridge-{VERSION}-py3-none-any.whl"
    assert user.succeed(installed, "--version").split()[-1] == VERSION


async def test_it_serves_the_page_and_a_module_with_every_file_that_it_names(bridge):
    assert get(bridge.port, "/") == (ROOT / "bridge/practice/index.html").read_bytes()
    manifest = json.loads(get(bridge.port, "/module.json"))
    archive = get(bridge.port, manifest["download"].removeprefix(f"http://{bridge.address}"))
    languages = [language["path"] for language in manifest["languages"]]
    named = {*manifest["esmodules"], *manifest["styles"], *languages}
    assert manifest["version"] == VERSION
    assert named <= set(zipfile.ZipFile(io.BytesIO(archive)).namelist()) == set(module_files())


async def test_it_plays_a_move_at_a_live_table(bridge):
    world, pair = keep(), ("ann", "orc")
    tab = await HeadlessController.open(bridge.address, world)
    await tab.hello(bridge.token)
    await tab.take_control()
    await tab.ask(SetHold(*pair, position="pinned"), pair)
    await tab.ask(Act(Order("crush", *pair), world.seen(*pair)), pair)
    await tab.write_all()
    assert (world["orc"].hp, "pinned" in world.board["orc"].conditions) == (13, True)


def test_it_finds_its_catalogues(user, installed):
    script = "from bridge.translate import _, speaking\nwith speaking('xx'): print(_('Grab'))"
    assert user.succeed(installed.with_name("python"), "-c", script) == "Barg\n"


def test_it_plays_a_bout(user, installed):
    assert "pinned" in user.succeed(installed, "play", ROOT / "tests/bouts/d08-pin.toml")


def test_the_packages_for_windows_are_built_for_it_and_each_has_its_licence(tmp_path):
    target, licences = tmp_path / "packages", tmp_path / "licences"
    bundle.install_packages(target, licences, tmp_path)
    assert (target / "bridge/foundry-module/module.json").is_file()
    assert list(target.glob("msgspec/*.pyd"))
    assert not list(target.rglob("*.so"))
    assert {"msgspec", "chardet"} <= {folder.name for folder in licences.iterdir()}
    assert all(any(folder.iterdir()) for folder in licences.iterdir())


def test_the_lock_file_is_current_and_names_no_mirror(user):
    user.succeed(UV, "lock", "--check", "--offline", cwd=ROOT)
    hosts = set(re.findall(r"\w+://([^/]+)", (ROOT / "uv.lock").read_text()))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
