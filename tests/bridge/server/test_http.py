import asyncio
import io
import json
import zipfile
from http.client import HTTPConnection

import pytest

from bridge.server.page import http


@pytest.fixture(autouse=True)
def page(tmp_path, monkeypatch):
    (tmp_path / "practice").mkdir()
    (tmp_path / "practice" / "index.html").write_text("<p>Page")
    (tmp_path / "practice" / "main.js").write_text("// Script")
    (tmp_path / "secret.txt").write_text("Secret")
    monkeypatch.setattr(http, "_PAGE", tmp_path / "practice")


async def fetch(bridge, path, method="GET", **headers):
    def exchange():
        connection = HTTPConnection(bridge.address)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    return await asyncio.to_thread(exchange)


async def test_the_page_and_its_files(bridge):
    index, script = (
        await fetch(bridge, "/?from=here"),
        await fetch(bridge, "/bridge/practice/main.js"),
    )
    assert (index.body, script.body) == (b"<p>Page", b"// Script")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert "frame-ancestors 'none'" in index.headers["Content-Security-Policy"]
    assert "Server" not in index.headers


async def test_the_manifest_leads_to_the_archive(bridge):
    manifest = json.loads((await fetch(bridge, "/module.json")).body)
    path = manifest["download"].removeprefix(f"http://{bridge.address}")
    archive = zipfile.ZipFile(io.BytesIO((await fetch(bridge, path)).body))
    assert json.loads(archive.read("module.json")) == manifest


async def test_the_archive_for_a_hosted_foundry_names_no_address(bridge):
    response = await fetch(bridge, "/hosted/grapple-bridge.zip")
    assert b"127.0.0.1" not in zipfile.ZipFile(io.BytesIO(response.body)).read("module.json")


async def test_nothing_but_the_fixed_files(bridge):
    for path in (
        "/bridge/practice/../secret.txt",
        "/bridge/practice/%2e%2e/secret.txt",
        "/bridge/practice/..\\secret.txt",
        "/bridge/practice/",
        "/foundry-module/../pyproject.toml",
        "/foundry-module/package.json",
        "/bridge/version.py",
    ):
        assert (path, (await fetch(bridge, path)).status) == (path, 404)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:30777", 200),
        ("[::1]", 200),
        ("example.invalid", 403),
        ("127.0.0.1.example.invalid", 403),
        ("localhost:1@example.invalid", 403),
    ],
)
async def test_only_under_a_loopback_name(bridge, host, status):
    assert (await fetch(bridge, "/module.json", Host=host)).status == status


async def test_only_for_reading(bridge):
    assert (await fetch(bridge, "/", "DELETE")).status == 405
    assert (await fetch(bridge, "/", "HEAD")).headers["Content-Length"] == "7"
