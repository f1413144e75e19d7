import pytest
from click.testing import CliRunner

from bridge.cli import commands


@pytest.fixture
def command(tmp_path):
    """Runs a command on a bout, given as text or as bytes."""

    def run(name, bout, *options, **runner):
        path = tmp_path / "bout.toml"
        path.write_bytes(bout if isinstance(bout, bytes) else bout.encode())
        arguments = [name, str(path), *options]
        return CliRunner(**runner).invoke(commands, arguments, catch_exceptions=False)

    return run
