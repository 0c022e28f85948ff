"""Recognising a picture by its first bytes, without importing the libraries that read one."""

import re

_SIGNATURE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_OTHER_PICTURES = re.compile(rb"GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(hei|avi|mif)", re.DOTALL)


def is_picture(data: bytes) -> bool:
    """Return True for a PNG, JPEG or WebP file, or a picture in a well-known format that cannot be read."""
    return bool(_SIGNATURE.match(data) or _OTHER_PICTURES.match(data))
