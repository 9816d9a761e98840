"""Fill the templates. They escape every value, so users' text stays text."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from parwis.ui.verdict import percent

STATIC = Path(__file__).parent / "static"


def direction(text: object) -> str:
    """By most of its words; a browser would go by the first letter, which may be a brand's."""
    words = re.findall(r"[^\W\d_]+", str(text)[:500])
    kinds = Counter(unicodedata.bidirectional(word[0]) for word in words)
    return "rtl" if kinds["R"] + kinds["AL"] >= max(1, kinds["L"]) else "ltr"


_TEMPLATES = Environment(
    loader=FileSystemLoader([STATIC.parent / "templates", STATIC]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {"direction": direction, "percent": percent}


def render(template: str, **values: Any) -> str:
    # A file's name or a stored text may hold what UTF-8 cannot.
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace").decode()
