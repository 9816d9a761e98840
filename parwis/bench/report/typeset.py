"""Set results in Markdown and LaTeX. A user's text stays text."""

import re
import unicodedata
from typing import NamedTuple

PAGE_WIDTH = 70
"""About the characters across an article's page, in a small font."""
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


class Entry(NamedTuple):
    mean: str
    error: str = ""
    is_bold: bool = False
    note: str = ""


class Block(NamedTuple):
    """The results at one budget: a row for each algorithm, and a column for each data set."""

    title: str
    rows: list[str]
    columns: list[tuple[str, list[Entry | None]]]


def markdown(caption: str, blocks: list[Block]) -> str:
    def cell(entry: Entry | None) -> str:
        if entry is None:
            return "–"
        mean = f"**{entry.mean}**" if entry.is_bold else entry.mean
        mean = f"{mean} ± {entry.error}" if entry.error else mean
        return f"{mean} {entry.note}".strip()

    lines = [markdown_text(caption)]
    for title, names, columns in blocks:
        rows = [[title, *(markdown_text(head) for head, _ in columns)]]
        rows.append([":--", *["--:"] * len(columns)])
        for row, name in enumerate(names):
            rows.append([markdown_text(name), *(cell(entries[row]) for _, entries in columns)])
        lines += ["", *(f"| {' | '.join(row)} |" for row in rows)]
    return "\n".join(lines) + "\n"


def latex(caption: str, blocks: list[Block]) -> str:
    """Bare tabulars, so that the paper chooses the float and the caption."""

    def cell(entry: Entry | None) -> str:
        if entry is None:
            return "--"
        mean = entry.mean.replace("-", "$-$")
        mean = rf"\textbf{{{mean}}}" if entry.is_bold else mean
        mean = rf"{mean}\,{{\scriptsize$\pm${entry.error}}}" if entry.error else mean
        return rf"{mean} {{\scriptsize {latex_text(entry.note)}}}" if entry.note else mean

    tabulars = []
    for title, names, columns in (part for block in blocks for part in _page_wide(block)):
        head = [title, *(latex_text(head) for head, _ in columns)]
        rows = [
            [latex_text(name), *(cell(entries[row]) for _, entries in columns)]
            for row, name in enumerate(names)
        ]
        first, *body = (" & ".join(row) + r" \\" for row in [head, *rows])
        opening = rf"\begin{{tabular}}{{l{'r' * len(columns)}}}"
        lines = [opening, r"\toprule", first, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
        tabulars.append("\n".join(lines))
    comments = f"% Needs the package booktabs. A caption:\n% {latex_text(caption)}\n"
    return comments + "{\\small\\centering\n" + "\n\\par\\medskip\n".join(tabulars) + "\n\\par}\n"


def _page_wide(block: Block) -> list[Block]:
    """Split the columns over as many tables as a page needs."""
    parts, room = list[Block](), 0
    for column in block.columns:
        note = max((len(entry.note) for entry in column[1] if entry), default=0)
        width = max(len(column[0]), 8 + note) + 3
        if width > room:
            parts.append(block._replace(columns=[]))
            room = PAGE_WIDTH - max(map(len, [block.title, *block.rows]))
        parts[-1].columns.append(column)
        room -= width
    return parts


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
