"""Decoding a picture within limits, and taking one from the clipboard."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

from PIL import Image, ImageGrab, ImageOps, UnidentifiedImageError

from minewise.formats.errors import FormatError

MAX_PIXELS = 16_000_000
"""Enough for a 5K screen. Pillow holds four bytes for each."""
MAX_UPLOADED_PIXELS = 2_100_000
"""The limit on a server, which keeps a guest's memory small. pictures.js shrinks a picture to fit."""
_MAX_WORKING_PIXELS = 4_200_000
"""A larger picture is shrunk before it is read."""


def decode(data: bytes, max_pixels: int = MAX_PIXELS) -> Image.Image:
    """Return a picture upright, in RGB and at its working size. Raise FormatError if it cannot be read."""
    too_large = FormatError(
        f"this picture has more than the limit of {max_pixels / 1e6:g} million pixels: crop it to the board"
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns about sizes that are refused here.
            opened = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP"))
            if opened.width * opened.height > max_pixels:
                raise too_large
            ImageOps.exif_transpose(opened, in_place=True)
    except FormatError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise FormatError(
            "this picture is damaged, or is not a PNG, JPEG or WebP: save it as a PNG"
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise FormatError("this picture is damaged or cut short") from None
    if opened.mode == "I;16":  # Converting would clip its levels, and not scale them.
        return opened.point(lambda level: level / 257).convert("RGB")
    picture = opened if opened.mode in ("RGB", "RGBA") else opened.convert("RGBA")
    if picture.width * picture.height > _MAX_WORKING_PIXELS:
        picture = picture.reduce(2)
    if picture.mode == "RGBA":
        return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    return picture


def from_clipboard() -> bytes | Path:
    """Return the picture on the system's clipboard as a file's bytes, or the path of a copied file."""
    try:
        copied = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise FormatError(
            "reading the clipboard needs xclip or wl-paste: install one, or open the file"
        ) from None
    except OSError:
        raise FormatError("the clipboard cannot be read here: save the picture, and open the file") from None
    if not copied:
        raise FormatError("there is no picture on the clipboard")
    if isinstance(copied, list):
        return Path(copied[0])
    file = io.BytesIO()
    copied.save(file, "PNG", compress_level=1)
    return file.getvalue()
