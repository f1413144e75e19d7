"""Numbers as descriptions and names spell them."""

import re

_SPELLED = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
_IN_FIGURES = (
    *((re.compile(rf"(?<!ty[ -])\b{word}\b"), str(n)) for n, word in enumerate(_SPELLED, 1)),
    (re.compile(r"\ba (?=foot[ -](?:long|tall|high))"), "1 "),
    (re.compile(r"(?<=\d),(?=\d ?m)"), "."),
    (re.compile(r"(?<=\d') ?\d\d?(?:\"|'')"), ""),  # The inches of 5'6".
)


def in_figures(sentence: str) -> str:
    for pattern, figures in _IN_FIGURES:
        sentence = pattern.sub(figures, sentence)
    return sentence
