"""The items that `parwis pick` shows: lines, a table's column, or a folder's files."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from parwis._util.messages import quote, some, warn
from parwis._util.names import plain
from parwis.io.files import format_of, load
from parwis.io.formats import JSON, SPREADSHEETS
from parwis.io.options import Layout
from parwis.io.table import Table, read_table
from parwis.io.write import unguarded

IMAGES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
IMAGES |= {".avif": "avif", ".bmp": "bmp", ".svg": "svg+xml"}
TEXTS = (".txt", ".md")
TABLES = (".csv", ".tsv", ".parquet", *JSON, *SPREADSHEETS)
ITEM_COLUMNS = ("item", "items", "name", "title", "text", "prompt")
MAX_TEXT_BYTES = 1_000_000


@dataclass(frozen=True)
class Card:
    text: str = ""  # shown under the name
    image: Path | None = None


def read_cards(path: Path, column: str | None, layout: Layout) -> dict[str, Card]:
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
    if len(cards) < 2:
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


def _folder(path: Path, layout: Layout) -> dict[str, Card]:
    cards, skipped = {}, []
    for file in sorted(path.glob("[!.]*")):
        suffix = file.suffix.lower() if file.is_file() else ""
        if suffix in IMAGES:
            cards[file.name] = Card(image=file.resolve())
        elif suffix in TEXTS:
            if file.stat().st_size > MAX_TEXT_BYTES:
                raise ValueError(f"{file}: a text is limited to {MAX_TEXT_BYTES:,} bytes")
            cards[file.name] = Card(load(file).take_lines(layout.encoding).read().strip())
        else:
            skipped.append(file.name)
    if skipped:
        warn(path, f"left out, as neither image nor text: {some(skipped)}")
    return cards
