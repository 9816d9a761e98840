"""Keep a user's text as text in Markdown, reStructuredText and LaTeX."""

import re
import unicodedata

_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r'\texttt{"}',
    "`": r"\textasciigrave{}",
    "[": "{[}",  # at the start of a row, these two would belong to the line break
    "*": "{*}",
    "±": r"$\pm$",
    "−": "$-$",
    "×": r"$\times$",
}
_GREEK = "alpha beta gamma delta epsilon eta theta kappa lambda mu pi rho sigma tau phi omega"
_LATEX |= {
    char: f"$\\{name}$" for char, name in zip("αβγδεηθκλμπρστφω", _GREEK.split(), strict=True)
}
_IN_EVERY_ENGINE = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßčćěłńňőřśšůűźżž–—‘’“”"


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|$~&]", r"\\\g<0>", text)


def rst_text(text: str) -> str:
    return re.sub(r"[^\w\s]|_", r"\\\g<0>", " ".join(text.split()))


def latex_text(text: str) -> str:
    """pdfLaTeX stops at a character that it has no font for, so there it gets the code point."""

    def spelt(char: str) -> str:
        if char in _LATEX or char.isascii() or char in _IN_EVERY_ENGINE + _IN_EVERY_ENGINE.upper():
            return _LATEX.get(char, char)
        return rf"\ifdefined\Umathchar {char}\else{{[}}U+{ord(char):04X}]\fi{{}}"

    return re.sub("-(?=-)", "-{}", "".join(map(spelt, unicodedata.normalize("NFC", text))))
