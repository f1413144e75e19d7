"""A new ruleset is one package and one line in the registry, with no edit to the bridge."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
REGISTRY = "RULESETS: dict[str, Ruleset] = {"


def test_a_third_ruleset_plays_at_a_live_table(tmp_path):
    rulesets = shutil.copytree(ROOT / "engine", tmp_path / "engine") / "rulesets"
    shutil.copytree(HERE / "toy", rulesets / "toy")
    registry = rulesets / "__init__.py"
    listed = f'from engine.rulesets.toy import TOY\n{REGISTRY}"toy": TOY, '
    registry.write_text(registry.read_text("utf-8").replace(REGISTRY, listed), "utf-8")

    # Imported first, from the working folder, the copy is the engine that the bridge gets.
    program = "import engine, pytest, sys; sys.exit(pytest.main(sys.argv[1:]))"
    command = [sys.executable, "-c", program, "-q", str(HERE / "toy" / "live_table.py")]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (played.returncode, "1 passed" in played.stdout) == (0, True), played.stdout
