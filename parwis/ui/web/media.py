"""Items' files as a browser needs them: large pictures scaled down, and a PDF's first page."""

import base64
import io
import threading
from functools import lru_cache
from pathlib import Path

from bottle import HTTPError, HTTPResponse, static_file
from PIL import Image, ImageOps

from parwis.ui.cards import Card

SIZES = {"small": 320, "medium": 1280, "large": 3200}
"""The longer side, in pixels."""
BACKING = "#cdd0d7"
"""Behind a transparent picture. Black and white both show on it."""
MOST_EMBEDDED = 3_000_000
_PDFIUM = threading.Lock()  # it is not safe on several threads
_HEADERS = {"Cache-Control": "private, max-age=600"}


def media_response(card: Card, size: str) -> HTTPResponse:
    if card.file is None or not card.file.is_file():
        return HTTPError(404, "This file is missing.")
    try:
        picture = _picture(card, size)
    except ValueError as error:
        return HTTPError(422, str(error))
    if picture:
        return HTTPResponse(picture, 200, _HEADERS | {"Content-Type": "image/webp"})
    policy = {} if card.kind == "pdf" else {"Content-Security-Policy": "sandbox"}  # for an SVG
    file = card.file
    return static_file(
        file.name, file.parent, card.media_type, etag=False, headers=_HEADERS | policy
    )


def data_address(card: Card, size: str) -> str:
    """For a page that holds its own media. Empty if the file is too large, or cannot be read."""
    try:
        content, media_type = _picture(card, size), "image/webp"
        if card.file and not content and card.file.stat().st_size <= MOST_EMBEDDED:
            content, media_type = card.file.read_bytes(), card.media_type
    except (OSError, ValueError):
        return ""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}" if content else ""


def _picture(card: Card, size: str) -> bytes | None:
    """None where the file itself will do."""
    is_scalable = card.kind in ("image", "pdf") and "svg" not in card.media_type
    if card.file is None or not is_scalable or size not in SIZES:
        return None
    return _scaled(card.file, card.file.stat().st_mtime_ns, SIZES[size])


@lru_cache(maxsize=1000)
def _scaled(file: Path, changed: int, side: int) -> bytes | None:
    """It also drops what a photo says of its author and place."""
    try:
        with (
            _first_page(file, side) if file.suffix.lower() == ".pdf" else Image.open(file) as image
        ):
            if getattr(image, "is_animated", False) and image.format in ("GIF", "WEBP", "PNG"):
                return None
            image.draft(None, (side, side))
            upright = ImageOps.exif_transpose(image)
            upright = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
            upright.thumbnail((side, side))
            if upright.mode == "RGBA":
                upright = Image.alpha_composite(Image.new("RGBA", upright.size, BACKING), upright)
            is_drawing = image.format in ("PNG", "GIF", "BMP") and file.stat().st_size < 500_000
            profile = image.info.get("icc_profile") if image.mode.startswith("RGB") else None
            upright.save(
                out := io.BytesIO(),
                "webp",
                lossless=is_drawing,
                quality=85,
                method=1,
                icc_profile=profile,
            )
    except Exception:  # each decoder has errors of its own
        raise ValueError("This file is damaged, or too large to show.") from None
    return out.getvalue()


def _first_page(file: Path, side: int) -> Image.Image:
    import pypdfium2

    with _PDFIUM:
        document = pypdfium2.PdfDocument(file.read_bytes())
        try:
            page = document[0]
            picture: Image.Image = page.render(side / max(page.get_size())).to_pil().copy()
        finally:
            document.close()
    return picture
