"""The items that `parwis pick` shows: lines, a table's column, or a folder's files."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from parwis._util.messages import quote, some, warn
from parwis._util.names import plain
from parwis._util.progress import progress
from parwis.io.files import format_of, load
from parwis.io.formats import JSON, SPREADSHEETS
from parwis.io.options import Layout
from parwis.io.table import Table, read_table
from parwis.io.write import unguarded

_IMAGES = "png jpeg gif webp avif bmp tiff".split()
MEDIA = {f".{name}": f"image/{name}" for name in _IMAGES}
MEDIA |= {".jpg": "image/jpeg", ".tif": "image/tiff", ".svg": "image/svg+xml"}
MEDIA |= {".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".opus": "audio/ogg", ".oga": "audio/ogg"}
MEDIA |= {f".{name}": f"audio/{name}" for name in ("wav", "ogg", "flac", "aac")}
MEDIA |= {".mp4": "video/mp4", ".m4v": "video/mp4", ".mov": "video/mp4", ".webm": "video/webm"}
MEDIA |= {".ogv": "video/ogg", ".pdf": "application/pdf"}
TEXTS = (".txt", ".md")
TABLES = (".csv", ".tsv", ".parquet", *JSON, *SPREADSHEETS)
ITEM_COLUMNS = ("item", "items", "name", "title", "text", "prompt")
MAX_TEXT_BYTES = 1_000_000


@dataclass(frozen=True)
class Card:
    """A name alone, a text, or a file of media."""

    text: str | None = None
    file: Path | None = None

    @property
    def media_type(self) -> str:
        return MEDIA.get(self.file.suffix.lower(), "") if self.file else ""

    @property
    def kind(self) -> str:
        if self.file:
            return self.media_type.removeprefix("application/").partition("/")[0] or "image"
        return "name" if self.text is None else "text"


@progress("reading")
def read_cards(path: Path, column: str | None, layout: Layout, fewest: int = 2) -> dict[str, Card]:
    if path.is_dir():
        cards = _folder(path, layout)
    else:
        if column or format_of(path) in TABLES:
            wanted = [plain(column)] if column else ITEM_COLUMNS
            table = read_table(path, layout, lambda row: any(plain(c) in wanted for c in row))
            names = list(map(unguarded, table.cells[_item_column(table, column)]))
        else:
            names = [line.strip() for line in load(path).take_lines(layout.encoding)]
        counts = Counter(filter(None, names))
        if repeats := [name for name, count in counts.items() if count > 1]:
            warn(path, f"listed more than once, kept once: {some(repeats)}")
        cards = dict.fromkeys(counts, Card())
    if len(cards) < fewest:
        raise ValueError(f"{path}: at least 2 items are needed, and it has {len(cards)}")
    return cards


def _item_column(table: Table, name: str | None) -> int:
    if name:
        return table.column(name)
    known = [title for title in table.header if plain(title) in ITEM_COLUMNS]
    if len(known) == 1:
        return table.column(known[0])
    if len(table.header) > 1:
        raise ValueError(f"{table.path}: name the items' --column, one of {some(table.header, 12)}")
    warn(table.path, f"took {quote(table.header[0])} for a header; a .txt file has none")
    return 0


def is_file_name(name: str) -> bool:
    return Path(name).suffix.lower() in (*MEDIA, *TEXTS)


def folder_files(path: Path) -> dict[str, Path]:
    """By their items' names, in which bytes that are not UTF-8 are spelt out."""
    files = sorted(path.glob("[!.]*"))
    return {os.fsencode(file.name).decode(errors="backslashreplace"): file for file in files}


def card_of(file: Path, layout: Layout) -> Card:
    if file.suffix.lower() in MEDIA:
        return Card(file=file.absolute())
    if file.stat().st_size > MAX_TEXT_BYTES:
        raise ValueError(f"{file}: a text is limited to {MAX_TEXT_BYTES:,} bytes")
    return Card(load(file).take_lines(layout.encoding).read().rstrip().lstrip("\n"))


def _folder(path: Path, layout: Layout) -> dict[str, Card]:
    files = folder_files(path)
    shown = {name: file for name, file in files.items() if is_file_name(name) and file.is_file()}
    if skipped := [name for name in files if name not in shown and ".parwis" not in name]:
        warn(path, f"left out, as no picture, text, sound, video or PDF: {some(skipped)}")
    return {name: card_of(file, layout) for name, file in shown.items()}
