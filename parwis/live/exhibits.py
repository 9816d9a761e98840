"""The items that `parwis pick` shows: lines, a table's column, or a folder's files."""

import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from parwis.data.formats import JSON, SPREADSHEETS, format_of, read_text
from parwis.data.options import Layout
from parwis.data.table import Table, plain, read_table
from parwis.data.write import unguarded
from parwis.messages import quote, some

IMAGES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
IMAGES |= {".avif": "avif", ".bmp": "bmp", ".svg": "svg+xml"}
TEXTS = (".txt", ".md")
TABLES = (".csv", ".tsv", ".parquet", *JSON, *SPREADSHEETS)
ITEM_COLUMNS = ("item", "items", "name", "title", "text", "prompt")
MAX_TEXT_BYTES = 1_000_000


@dataclass(frozen=True)
class Exhibit:
    text: str = ""  # shown under the name
    image: Path | None = None


def read_exhibits(path: Path, column: str | None, layout: Layout) -> dict[str, Exhibit]:
    if path.is_dir():
        exhibits = _folder(path, layout)
    else:
        if column or format_of(path) in TABLES:
            wanted = [plain(column)] if column else ITEM_COLUMNS
            table = read_table(path, layout, lambda row: any(plain(c) in wanted for c in row))
            names = list(map(unguarded, table.cells[_item_column(table, column)]))
        else:
            names = [line.strip() for line in read_text(path, layout.encoding)]
        counts = Counter(filter(None, names))
        if repeats := [name for name, count in counts.items() if count > 1]:
            warnings.warn(
                f"{path}: listed more than once, kept once: {some(repeats)}", stacklevel=1
            )
        exhibits = dict.fromkeys(counts, Exhibit())
    if len(exhibits) < 2:
        raise ValueError(f"{path}: at least 2 items are needed, and it has {len(exhibits)}")
    return exhibits


def _item_column(table: Table, name: str | None) -> int:
    if name:
        return table.column(name)
    known = [title for title in table.header if plain(title) in ITEM_COLUMNS]
    if len(known) == 1:
        return table.column(known[0])
    if len(table.header) > 1:
        raise ValueError(f"{table.path}: name the items' --column, one of {some(table.header, 12)}")
    problem = f"took {quote(table.header[0])} for a header; a .txt file has none"
    warnings.warn(f"{table.path}: {problem}", stacklevel=1)
    return 0


def _folder(path: Path, layout: Layout) -> dict[str, Exhibit]:
    exhibits, skipped = {}, []
    for file in sorted(path.glob("[!.]*")):
        suffix = file.suffix.lower() if file.is_file() else ""
        if suffix in IMAGES:
            exhibits[file.name] = Exhibit(image=file.resolve())
        elif suffix in TEXTS:
            if file.stat().st_size > MAX_TEXT_BYTES:
                raise ValueError(f"{file}: a text is limited to {MAX_TEXT_BYTES:,} bytes")
            exhibits[file.name] = Exhibit(read_text(file, layout.encoding).read().strip())
        else:
            skipped.append(file.name)
    if skipped:
        warnings.warn(f"{path}: left out, as neither image nor text: {some(skipped)}", stacklevel=1)
    return exhibits
