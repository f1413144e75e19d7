"""The module's settings and statuses are generated from the engine."""

import json

from bridge.translate import languages
from engine import CONDITIONS
from schemas import module


def test_the_generated_files_are_current():
    wanted = module.files()
    found = {file: file.read_text(encoding="utf-8") for file in wanted}
    assert found == wanted, "Run scripts/schema.py."


def test_the_manifest_lists_the_generated_labels_of_every_language():
    manifest = json.loads((module.FOLDER / "module.json").read_bytes())
    listed = {(each["lang"], each["path"]) for each in manifest["languages"]}
    assert listed >= {(code, f"lang/rules.{code}.json") for code in languages()}


def test_every_condition_has_an_icon():
    assert {icon.stem for icon in (module.FOLDER / "icons").glob("*.svg")} >= set(CONDITIONS)
