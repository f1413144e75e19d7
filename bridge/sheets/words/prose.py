"""Names and descriptions, made plain enough to search for words."""

import html
import re
import unicodedata
from functools import lru_cache

FOREIGN_DICE = re.compile(r"(?<![^\W\d])[wktдк](?=\d)")
"""The letter for a die in German, Polish, Swedish and Russian, as in 1W6."""
_PIECE = re.compile(r".{1,600}")  # The patterns for a sentence are slow on a longer one.
_NOT_ASCII = re.compile(r"[^\0-\x7f]{1,100}")
_BLOCK = re.compile(r"</?(?:p|div|li|br|tr|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_INLINE_ROLL = re.compile(r"\[\[(?:/r(?:oll)? )?([^\[\]#]*)(?:#[^\[\]]*)?\]\]")
_LINK = re.compile(
    r"&[Rr]eference\[(\w+(?: \w+\b(?!=))?)[^\[\]]*\]|@\w+\[[^\[\]]*\](?:\{([^{}]*)\})?"
)
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bno)(?<!\bft)[.!?] |\n")
_HALF = re.compile(r"(?<=\d)[- ]?1[/\N{FRACTION SLASH}]2(?= ?(?:'|f|to))")
_ACCENT = re.compile("[\u0300-\u036f]")
_ENGLISH = re.compile(
    r"\b(?:the|and|of|or|is|are|be|with|by|from|at|that|its?|they|your?|can|may|must|not|if)\b"
)
_ENOUGH_TO_TELL = 50  # Characters.
_PUNCTUATION = str.maketrans(
    "\N{RIGHT SINGLE QUOTATION MARK}\N{PRIME}\N{RIGHT DOUBLE QUOTATION MARK}"
    "\N{EN DASH}\N{MINUS SIGN}\N{MULTIPLICATION SIGN}",
    "''\"--x",
)


def any_word(alternatives: str) -> re.Pattern[str]:
    """Return a pattern for any of these whole words, or its plural."""
    return re.compile(rf"\b(?:{alternatives})(?:e?s)?\b")


@lru_cache(maxsize=2048)
def folded(text: str) -> str:
    """Return the text in lower case, with plain punctuation and no accents."""
    plain = text.casefold().translate(_PUNCTUATION)
    return _ACCENT.sub("", _NOT_ASCII.sub(lambda run: unicodedata.normalize("NFKD", run[0]), plain))


def readable(markup: str) -> str:
    """Return a description without its HTML and Foundry's links."""
    markup = re.sub(r"&#\d{9,}", "", markup)  # Python refuses a numeral of thousands of digits.
    text = _TAG.sub("", _BLOCK.sub("\n", markup.replace("\n", " ")))
    text = html.unescape(text.replace("&Reference", "&amp;Reference"))
    return _LINK.sub(r"\1\2", _INLINE_ROLL.sub(r"\1", text))


@lru_cache(maxsize=1024)
def sentences(text: str) -> tuple[str, ...]:
    """Return the folded sentences of a readable text."""
    text = folded.__wrapped__(text)[: 2 * len(text)]  # One ligature can unfold to 18 letters.
    parts = _SENTENCE_END.split(FOREIGN_DICE.sub("d", _HALF.sub(".5", text)))
    return tuple(piece for part in parts for piece in _PIECE.findall(" ".join(part.split())))


def is_foreign(text: tuple[str, ...]) -> bool:
    """Whether a text is of some length and lacks English's commonest words."""
    lines = [line for line in text if not _ENGLISH.search(line)]
    foreign, whole = (sum(map(len, each)) for each in (lines, text))
    return foreign >= _ENOUGH_TO_TELL and foreign > 0.9 * whole
