"""Split a line of overrides into its words."""

import re

# Spaces inside quotes and brackets do not end an override. An apostrophe in a word opens nothing.
_QUOTED = r"""(?<![^=,:\s\[{])(?:"[^"]*"|'[^']*')"""
_WORD = re.compile(rf"(?:{_QUOTED}|[\[{{](?:[^\[\]{{}}]|[\[{{][^\[\]{{}}]*[\]}}])*[\]}}]|\S)+")


def words_of(overrides: str | list[str]) -> list[str]:
    return _WORD.findall(overrides) if isinstance(overrides, str) else list(map(str, overrides))
