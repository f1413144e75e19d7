"""Text files as Notepad and other editors save them."""

import locale
from pathlib import Path

from bridge.inputs.readers import InputError
from bridge.translate import _

MAX_FILE_BYTES = 16 * 1024 * 1024

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def _ansi() -> str:
    """Return what Notepad calls ANSI: this computer's code page, or cp1252 if it has none."""
    page = locale.getencoding().lower()
    return page if page.startswith("cp") and page != "cp65001" else "cp1252"


def read_text(path: Path) -> str:
    """Return the file's text with plain newlines. An InputError does not name the file."""
    import chardet  # Megabytes that a serving bridge does not need.

    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(_("there is no such file. Check its name and folder.")) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        problem = _("cannot be opened ({cause}). Name a file that you may read.")
        raise InputError(problem.format(cause=cause)) from None
    if len(raw) > MAX_FILE_BYTES:
        problem = _("is larger than {limit} MB. Is it the right file?")
        raise InputError(problem.format(limit=MAX_FILE_BYTES >> 20))
    encodings = (*_UNICODE, _ansi())
    found = chardet.detect(
        raw, max_bytes=MAX_FILE_BYTES, include_encodings=encodings, no_match_encoding=None
    )
    try:
        text = raw.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise InputError(_("is not text. Save it again with the encoding UTF-8.")) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
