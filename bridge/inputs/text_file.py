"""Text files as Notepad and other editors save them."""

import codecs
from pathlib import Path

from bridge.inputs.readers import InputError

MAX_FILE_BYTES = 16 * 1024 * 1024


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in raw[:2]:
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        raw.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"  # What Notepad calls ANSI.
    return "utf-8-sig"


def read_text(path: Path) -> str:
    """The file's text with plain newlines. Raises InputError, which does not name the file."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError("there is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be opened ({cause}). Name a file that you may read.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"is larger than {MAX_FILE_BYTES >> 20} MB. Is it the right file?")
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeError:
        raise InputError("is not text. Save it again with the encoding UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
