import pytest

from bridge.inputs.text_file import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Ærøskøbing ÄÖÜß", "“Bob” \N{EN DASH} ½ €"])
def test_a_short_file_full_of_punctuation_keeps_its_letters(tmp_path, name, encoding):
    text = f'# {name}\n{{"name":"X"}}'
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize("name", ["Жук", "氛饯固累", "龍 🐉"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    text = f'# {name}\n{{"name":"X"}}'
    (tmp_path / "file").write_bytes(text.encode())
    assert read_text(tmp_path / "file") == text


def test_an_accent_at_the_end_of_a_long_file_is_seen(tmp_path):
    text = "# A comment.\n" * 50_000 + "Zoë"
    (tmp_path / "file").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "file") == text
