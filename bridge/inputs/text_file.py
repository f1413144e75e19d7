"""Text files as Notepad and other editors save them."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.inputs.readers import InputError
from bridge.translate import _

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_FILE_BYTES = 16 * 1024 * 1024

# The last is what Notepad calls ANSI.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def _is_clean_utf_8(reading: "CharsetMatch") -> bool:
    """Whether it beats the library's favourite, which garbles a Chinese or Russian name."""
    return reading.encoding == "utf_8" and "\0" not in str(reading)


def read_text(path: Path) -> str:
    """The file's text with plain newlines. Raises InputError, which does not name the file."""
    from charset_normalizer import from_bytes  # Megabytes that a serving bridge does not need.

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
    # With no threshold, because TOML and JSON have too much punctuation to pass for prose.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = max(readings, key=_is_clean_utf_8, default=None)
    if text is None:
        raise InputError(_("is not text. Save it again with the encoding UTF-8."))
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
