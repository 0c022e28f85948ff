"""Loading a document for the analysis board from a file, pasted text or a screenshot."""

from __future__ import annotations

import os

from minewise.engine.custom_board import CustomBoard
from minewise.features.analysis.documents import BoardDocument, EditorDocument, PositionDocument
from minewise.formats import files
from minewise.formats.contents import Contents
from minewise.formats.recognise import read_picture, read_text
from minewise.session.new_game import Limits
from minewise.session.policy import Refused


def open_document(source: str, limits: Limits) -> tuple[EditorDocument, str]:
    """Read a file, a share code or pasted text. Return its document and a note on how it was read.

    This can be slow.
    """
    is_text = not limits.files or "\n" in source
    with files.prefix_errors("that text" if is_text else source):
        contents = read_text(source, positions=True) if is_text else files.read(source, positions=True)
        return document_of(contents, limits)


def open_pasted_text(text: str, limits: Limits) -> tuple[EditorDocument, str]:
    """Read pasted text like `open_document`, or else the file that it names.

    A terminal pastes a file's path when the file is dropped on it.
    """
    if limits.files and "\n" not in text.strip():
        path = files.typed_path(text)
        if os.path.isfile(path):  # noqa: PTH113
            return open_document(path, limits)
    return open_document(text, limits._replace(files=False))


def open_uploaded_picture(data: bytes, limits: Limits) -> tuple[EditorDocument, str]:
    """Read a screenshot that the page of a served game has sent. This is slow."""
    return document_of(read_picture(data, is_uploaded=True), limits)


def open_clipboard_picture(limits: Limits) -> tuple[EditorDocument, str]:
    """Read the screenshot on the system's clipboard. A served game may not, as that is the server's."""
    if not limits.files:
        raise Refused("This game runs on a server, so it cannot read your clipboard.")
    from minewise.formats.screenshot.picture import from_clipboard  # noqa: PLC0415 - Pillow loads slowly

    copied = from_clipboard()
    if isinstance(copied, bytes):
        return document_of(read_picture(copied), limits)
    return open_document(str(copied), limits)


def document_of(contents: Contents, limits: Limits) -> tuple[EditorDocument, str]:
    """Return the document in a file's contents, and the note on how they were read.

    A layout or a puzzle without moves opens as a board. Anything else opens as a position.
    """
    document: EditorDocument
    if contents.layout and not contents.record and (contents.opened or not contents.view):
        document = BoardDocument(CustomBoard.of(contents.layout, contents.opened, contents.safe_start))
    else:
        document = PositionDocument(contents.require_position())
    limits.check(document.grid)
    return document, contents.note
