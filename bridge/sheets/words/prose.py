"""Names and descriptions, made plain enough to search for words."""

import html
import re
import unicodedata
from functools import lru_cache

MAX_PROSE = 20_000
_MAX_SENTENCE = 600
_BLOCK = re.compile(r"</?(?:p|div|li|br|tr|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_INLINE_ROLL = re.compile(r"\[\[(?:/r(?:oll)? )?([^\[\]#]*)(?:#[^\[\]]*)?\]\]")
_LINK = re.compile(r"&reference\[(\w+)[^\[\]]*\]|@\w+\[[^\[\]]*\]")
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bno)(?<!\bft)[.!?] |\n")
_HALF = re.compile(r"(?<=\d)[- ]?1[/\N{FRACTION SLASH}]2(?= ?(?:'|f|to))")
_FOREIGN_DICE = re.compile(r"(?<=\d)[wktдк](?=\d)")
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
    """A pattern for any of these whole words, or its plural."""
    return re.compile(rf"\b(?:{alternatives})(?:e?s)?\b")


@lru_cache(maxsize=2048)
def folded(text: str) -> str:
    """In lower case, with plain punctuation and no accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold().translate(_PUNCTUATION)))


@lru_cache(maxsize=1024)
def _sentences(markup: str) -> tuple[str, ...]:
    text = _TAG.sub("", _BLOCK.sub("\n", markup.replace("\n", " ")))
    text = folded.__wrapped__(html.unescape(text.replace("&Reference", "&amp;Reference")))
    text = _LINK.sub(lambda link: link[1] or "", _INLINE_ROLL.sub(r"\1", text))
    parts = _SENTENCE_END.split(_FOREIGN_DICE.sub("d", _HALF.sub(".5", text)))
    return tuple(" ".join(part.split())[:_MAX_SENTENCE] for part in parts if part.strip())


def is_foreign(text: tuple[str, ...]) -> bool:
    """Whether it goes on for a while without English's commonest words."""
    lines = [line for line in text if not _ENGLISH.search(line)]
    foreign, whole = (sum(map(len, each)) for each in (lines, text))
    return foreign >= _ENOUGH_TO_TELL and foreign > 0.9 * whole


def sentences(markup: object) -> tuple[str, ...]:
    """The folded sentences of a description, without its HTML and Foundry's links."""
    if not isinstance(markup, str):
        return ()
    # Python refuses to read a numeral of thousands of digits, which an entity could hold.
    return _sentences(re.sub(r"&#\d{9,}", "", markup[:MAX_PROSE]))
