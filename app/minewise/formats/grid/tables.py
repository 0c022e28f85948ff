"""Enumerating the ways to split a text into a rectangular table of cells."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from minewise.engine.board import MAX_SIDE
from minewise.formats.errors import FormatError
from minewise.formats.grid import surroundings
from minewise.formats.grid.cells import BLANK, fields_of, is_one_cell, separator_of, undecorated
from minewise.formats.grid.surroundings import (
    Statements,
    is_prose,
    repeated_mark,
    ruler_widths,
    size_numbers_in,
)
from minewise.formats.text import Line, split_lines

NOT_A_GRID = "not a board, a position or a replay in any supported format"
_MAX_ROWS_AND_FRAME = MAX_SIDE + 10
_MAX_PITCH = 4
_MAX_LINE_CHARS = 30 * MAX_SIDE
_MAX_FRAME_LINES = 4
_DEFINITE_RULER_WIDTH = 4
"""With at least this many column labels above labelled rows, the labels are too regular to be cells."""
_MIN_MARKS_FOR_GAPS = 4
"""The fewest marks that show a grid to be spaced out. Fewer often land in alternate columns by chance."""


@dataclass(frozen=True)
class Table:
    """One way to split the text into rows of cells."""

    rows: list[list[str]]
    line_numbers: list[int]
    is_delimited: bool = False
    """True if a separator such as a comma divides the cells."""
    shows_edges: bool = False
    """True if separators or a border show where each row begins and ends."""
    has_margins: bool = False
    """True if blank rows or columns at the edges were kept as cells."""
    lost_margins: bool = False
    """True if blank rows or columns at the edges were dropped."""
    is_realigned: bool = False
    """True if uneven indentation, or empty lines between the rows, were dropped."""
    short_row: FormatError | None = None
    """If rows were padded with blanks, the error to report when blanks cannot be cells."""
    has_labels: bool = False
    """True if row labels were removed."""
    frame: tuple[Line, ...] = ()
    """The lines that were dropped as a size line, a ruler or an underline."""
    drops_possible_row: bool = False
    """True if a line that was dropped as an underline could also be a row of cells."""
    statements: Statements = Statements()  # noqa: RUF009 - It is a tuple.
    note: str = ""
    fault: FormatError | None = None
    """The reason to reject this table even if its cells are valid, such as a mismatched size line."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def cells(self) -> list[str]:
        return [cell for row in self.rows for cell in row]

    def error_at(self, cell: int, cause: str) -> FormatError:
        """Return an error that names the line containing the given cell."""
        return FormatError.at(self.line_numbers[cell // self.width], cause)


def tables_in(text: str) -> Iterator[Table]:
    """Yield each way to split the text into a table, the most literal first."""
    lines = _cleaned_lines(text)
    block, is_own_output = _main_block(lines)
    outside = [line for line in lines if not block[0].number <= line.number <= block[-1].number]
    statements = surroundings.statements_in(outside)
    titles = {line.number: line.text for line in outside if is_prose(line.text)}
    frames = list(_frames(block))
    for frame, body in [split for split in frames if _has_definite_labels(*split)] or frames:
        rulers = [line for line in frame if ruler_widths(line.text)]
        variants = [(rest, True) for rest in surroundings.without_row_labels(body, ruled=bool(rulers))]
        if not (is_own_output or (variants and rulers and _leaves_room_for_labels(rulers[0], body))):
            variants.insert(0, (body, False))
        sides = [number for line in frame for number in size_numbers_in(line.text)][:2]
        for rows, has_labels in variants:
            for table in _split_into_cells(rows, sides):
                if has_labels and table.height != len(rows):
                    continue  # A labelled row must be kept, even if it is blank.
                framed = replace(table, has_labels=has_labels, frame=tuple(frame), statements=statements)
                if explained := _with_frame_explained(framed, titles):
                    yield explained if is_own_output else _checked_against(explained, outside)


# Finding the grid


def _cleaned_lines(text: str) -> list[Line]:
    """Return the lines in lower case with markup removed, omitting table borders."""
    lines = []
    in_comment = False
    for number, raw in split_lines(text):
        parts = _rows_in(raw.lower())
        if max(map(len, parts)) > _MAX_LINE_CHARS:
            raise FormatError.at(number, f"too long for a grid: the width must be from 1 to {MAX_SIDE}")
        starts = raw.lstrip().startswith("/*")
        ends = raw.rstrip().endswith("*/")
        for part in parts:
            bare = part
            if in_comment or starts:
                bare = re.sub(r"^/?\*+/? ?", "", part.strip().removesuffix("*/").rstrip())
            line = undecorated(bare)
            if (line.strip() or not part.strip(" \t>")) and not surroundings.is_table_rule(line):
                lines.append(Line(number, line))
        in_comment = (in_comment or starts) and not ends
    return lines


def _rows_in(line: str) -> list[str]:
    """Split a line that contains several rows, such as a list of lists or a list of strings."""
    if re.search(r"\[ ?\[[^\]]|\{ ?\{", line) or re.search(r", ?\d+\] ?, ?\[", line):
        return re.split(r"(?<=[\]}]) ?,? ?(?=[\[{])", line)
    if re.match(r"""\s*\[ ?(["'])[^"']{3,}\1 ?,""", line):
        return line.split(",")
    return [line]


def _main_block(lines: list[Line]) -> tuple[list[Line], bool]:
    """Return the largest block of lines without prose, and whether it is Minewise's own output."""
    runs = (list(run) for has_words, run in groupby(lines, lambda line: is_prose(line.text)) if not has_words)
    blocks = [block for block in runs if any(_has_cells(line) for line in block)]
    if not blocks:
        raise FormatError.at(next((line.number for line in lines if line.text.strip()), 1), NOT_A_GRID)
    block = max(blocks, key=lambda block: sum(len("".join(line.text.split())) for line in block))
    is_own_output = False
    if ruled := [own for block in blocks if (own := _from_ruler_onward(block))]:
        # `analyze` may print example layouts after its board, and plain mode prints one after each move.
        if sum(line.text.startswith(surroundings.ANALYSIS_FOOTER) for line in lines) == 1:
            block = ruled[0]
            is_own_output = True
        elif any(line.text.startswith(surroundings.PLAIN_MODE_FOOTER) for line in lines):
            block = ruled[-1]
            is_own_output = True
    _check_size(block)
    return block, is_own_output


def _check_size(block: list[Line]) -> None:
    """Raise FormatError if the block is too large for any table, before time is spent on splitting it."""
    if sum(map(_has_cells, block)) > _MAX_ROWS_AND_FRAME or len(block) > 3 * _MAX_ROWS_AND_FRAME:
        raise FormatError(f"it has too many lines for a grid: the height must be from 1 to {MAX_SIDE}")
    for number, text in block:
        is_stretched = not separator_of(text) and len(text.strip()) > 2 * _MAX_PITCH * _MAX_ROWS_AND_FRAME
        if is_stretched or len(fields_of(text)) > _MAX_ROWS_AND_FRAME:
            raise FormatError.at(number, f"too long for a grid: the width must be from 1 to {MAX_SIDE}")


def _from_ruler_onward(block: list[Line]) -> list[Line]:
    """Return the block from its line of column numbers onward, or [] if it does not start with one."""
    starts = (index for index, line in enumerate(block[:3]) if line.text.split()[:2] in (["1", "2"], ["1"]))
    return next((block[index:] for index in starts), [])


def _has_cells(line: Line) -> bool:
    return bool(line.text.strip(' ,;|\t"'))


def _leaves_room_for_labels(ruler: Line, body: list[Line]) -> bool:
    """Return True if the ruler is indented further than the rows, leaving room for row labels."""
    return _indent(ruler) > min(map(_indent, filter(_has_cells, body)))


def _has_definite_labels(frame: list[Line], body: list[Line]) -> bool:
    """Return True if the grid certainly has labels: a long ruler with an empty corner, and labelled rows."""
    rulers = (line for line in frame if max(ruler_widths(line.text), default=0) >= _DEFINITE_RULER_WIDTH)
    has_ruler = any(_leaves_room_for_labels(ruler, body) for ruler in rulers)
    return has_ruler and any(surroundings.without_row_labels(body, ruled=True))


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip(' ,;|\t"'))


def _frames(block: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Yield (frame, body) for each way to treat the top and bottom lines as a frame around the grid."""
    filled = [index for index, line in enumerate(block) if _has_cells(line)]

    def droppable(indexes: list[int], *, at_top: bool) -> int:
        """Return how many of the lines, counted from the outside in, could belong to the frame."""
        for count, index in enumerate(indexes[:_MAX_FRAME_LINES]):
            text = block[index].text
            if count and text == block[indexes[count - 1]].text and not size_numbers_in(text):
                return count  # A frame never repeats a line.
            # Programming contest inputs end with the line "0 0".
            is_size = size_numbers_in(text) if at_top else text.split() == ["0", "0"]
            if not (is_size or repeated_mark(text) or ruler_widths(text)):
                return count
        return min(len(indexes), _MAX_FRAME_LINES)

    for top in range(droppable(filled, at_top=True) + 1):
        for bottom in range(droppable(filled[::-1], at_top=False) + 1):
            if top + bottom < len(filled):
                above = filled[:top]
                below = filled[len(filled) - bottom :]
                body = block[above[-1] + 1 if above else 0 : below[0] if below else None]
                yield [block[index] for index in (*above, *below)], body


# Splitting its lines into cells


def _split_into_cells(lines: list[Line], sides: list[int]) -> Iterator[Table]:
    """Yield each way to split the lines into cells. `sides` is the size that a line above may state."""
    filled = [line for line in lines if _has_cells(line)]
    if not filled:
        return
    if all(re.fullmatch(r"\s*\|[^|]*\|?\s*", line.text) for line in filled):
        inside = [Line(number, text.strip().strip("|")) for number, text in lines if text.strip()]
        for table in _split_by_column(inside, sides):
            if table.height == len(inside):
                yield replace(table, shows_edges=True)
    elif not any(separator_of(line.text.rstrip()) for line in filled) and not _has_empty_fields(filled):
        yield from _split_by_column([Line(n, text.replace('"', "")) for n, text in lines], sides)
    else:
        rows = [Line(number, text) for number, text in lines if text.strip(" ")]
        rows = _without_outer_bars(rows)
        tables = list(_with_and_without_margins([(n, fields_of(text)) for n, text in rows]))
        if tables[0].width == 1 and any(len(cell) > 1 for cell in tables[0].cells):
            # Each row is a single field, so split that field instead.
            yield from _split_by_column(list(map(Line, tables[0].line_numbers, tables[0].cells)), sides)
        else:
            yield from (replace(table, is_delimited=True, shows_edges=True) for table in tables)


def _without_outer_bars(lines: list[Line]) -> list[Line]:
    """Remove the bars that begin or end every line. A bar on only some lines borders a blank cell."""
    ends = all(text.rstrip().endswith("|") for _, text in lines)
    if all(text.startswith("|") or (ends and text.lstrip().startswith("|")) for _, text in lines):
        lines = [Line(number, text.lstrip()[1:]) for number, text in lines]
        return [Line(number, text.rstrip()[:-1]) for number, text in lines] if ends else lines
    return lines


def _has_empty_fields(lines: list[Line]) -> bool:
    """Return True if every line has a tab and some have several, so tabs are separators and not padding."""
    return all("\t" in line.text for line in lines) and any(line.text.count("\t") > 1 for line in lines)


def _split_by_column(lines: list[Line], sides: list[int]) -> Iterator[Table]:
    """Yield each way to split lines that have no separator.

    A space can then be either a gap between two cells or a blank cell. The "pitch" is the distance in
    characters from one cell to the next.
    """
    lines = [Line(number, text.replace("\t", " ")) for number, text in lines]
    filled = [line for line in lines if line.text.strip()]
    numbers = [line.number for line in filled]
    inner = [line for line in lines if numbers[0] <= line.number <= numbers[-1]]
    margin = min(len(text) - len(text.lstrip()) for _, text in filled)
    as_words = Table(
        [],
        numbers,
        lost_margins=any(text != text.strip() for _, text in lines),
        is_realigned=len(inner) > len(filled) or any(text[margin] == " " for _, text in filled),
    )
    words = [fields_of(text) for _, text in filled]
    if all(len(row) == 1 for row in words):
        words = [list(text.strip()) for _, text in filled]
    if all(len(row) == len(words[0]) for row in words) and all(is_one_cell(w) for row in words for w in row):
        yield replace(as_words, rows=words)
        if not any(" " in text for _, text in lines) and not as_words.is_realigned:
            return
    columns = {
        index - margin for _, text in filled for index, character in enumerate(text) if character != " "
    }
    marks = "".join("".join(text.split()) for _, text in filled)
    usual_pitches: list[int] = []
    if any(map(str.isdigit, marks)):
        usual_pitches = list(range(_MAX_PITCH, 1, -1))
    elif len(marks) >= _MIN_MARKS_FOR_GAPS:
        usual_pitches = [2]
    pitches = [pitch for pitch in usual_pitches if all(column % pitch == 0 for column in columns)][:1]
    if margin % 2 and not any(map(str.isdigit, marks)):
        pitches = []  # The grid has only mines, and this pitch would cut off the first column of cells.
    for pitch in [*pitches, 1]:
        if (
            pitch == 1
            and pitches
            and all(len(text.split()) * pitches[0] > len(text) for _, text in lines if text)
        ):
            break  # Every gap is regular, and no cell is blank.
        start = margin % pitch
        rows = [(n, [character.strip() for character in text[start::pitch]]) for n, text in lines]
        yield from _with_and_without_margins(rows)
        if (
            pitch == 1
            and len(sides) == 2
            and len(rows) in sides
            and (width := sum(sides) - len(rows)) <= MAX_SIDE
        ):
            padded = [cells + [BLANK] * (width - len(cells)) for _, cells in rows]
            if all(len(cells) == width for cells in padded):
                yield Table(padded, [number for number, _ in rows], has_margins=True)


def _with_and_without_margins(rows: list[tuple[int, list[str]]]) -> Iterator[Table]:
    """Yield the smallest table that contains every mark, then one that keeps the blank margins.

    The second is yielded only if there are margins and all the lines have the same length.
    """
    used_rows = [index for index, (_, cells) in enumerate(rows) if any(cells)]
    used_columns = [column for _, cells in rows for column, cell in enumerate(cells) if cell]
    if not used_rows:
        yield Table([[BLANK]], [rows[0][0]])
        return
    left = min(used_columns)
    right = max(used_columns) + 1
    inner = rows[used_rows[0] : used_rows[-1] + 1]
    typed = [(number, cells) for number, cells in rows if cells or inner[0][0] < number < inner[-1][0]]
    tight = Table(
        [(cells + [BLANK] * (right - len(cells)))[left:right] for _, cells in inner],
        [number for number, _ in inner],
        lost_margins=len(typed) > len(inner) or left > 0 or any(len(cells) > right for _, cells in inner),
        short_row=_unequal_widths(inner, left, right),
    )
    yield tight
    if tight.lost_margins and len({len(cells) for _, cells in typed}) == 1:
        yield Table([cells for _, cells in typed], [number for number, _ in typed], has_margins=True)


def _unequal_widths(rows: list[tuple[int, list[str]]], left: int, right: int) -> FormatError | None:
    """Return an error for the first row whose width differs from that of the first row, or None."""
    widths = [(number, max(0, min(len(cells), right) - left)) for number, cells in rows]
    first_number, first_width = widths[0]
    for number, width in widths:
        if width != first_width:
            return FormatError.at(
                number, f"its width is {width}, but the width of line {first_number} is {first_width}"
            )
    return None


# Checking what was left out


def _with_frame_explained(table: Table, titles: dict[int, str]) -> Table | None:
    """Return the table updated with what its frame lines mean, or None if one of them does not fit it."""
    size_lines = []
    below_ruler = False
    for line in table.frame:
        has_zero_in_corner = table.has_labels and line.text.lstrip().startswith("0")
        if not ruler_widths(line.text).isdisjoint({table.width, table.width + has_zero_in_corner}):
            below_ruler = True
        elif mark := repeated_mark(line.text):
            duplicates = [other.number for other in table.frame if other.text.strip() == line.text.strip()]
            is_framed = min(duplicates) < table.line_numbers[0] < max(duplicates) and (
                line.text.lstrip().startswith("|") or mark not in table.cells
            )
            beside = [titles[number] for number in (line.number - 1, line.number + 1) if number in titles]
            if mark in table.cells and mark != "*" and line.text.count(mark) == table.width:
                # It looks exactly like a row, so it is an underline only if about as long as the title.
                beside = [title for title in beside if 0 <= table.width - len("".join(title.split())) <= 3]
            beside_title = bool(beside)
            if not (is_framed or beside_title) and (mark in table.cells or mark == "*"):
                return None
            if not (is_framed or beside_title or table.has_labels) and line.text.count(mark) == table.width:
                table = replace(table, drops_possible_row=True)
        elif size_numbers_in(line.text) and line.number < table.line_numbers[0] and not below_ruler:
            size_lines.append(line)
        elif not (size_lines and line.text.split() == ["0", "0"]):
            return None
    return _with_size(table, size_lines) if size_lines else table


def _with_size(table: Table, lines: list[Line]) -> Table | None:
    """Interpret the numbers above the table as its size, its mine total or both.

    Return None if they cannot mean either.
    """
    first, *rest = (size_numbers_in(line.text) for line in lines)
    if len(first) == 1 and rest and len(rest[0]) == 1:
        first += rest.pop(0)
    if len(first) == 1:
        could_be_cells = len(str(first[0])) >= table.width or (
            "9" not in lines[0].text and first[0] > len(table.cells)
        )
        if rest or could_be_cells:
            return None
        is_square_side = first[0] == table.width == table.height
        return (
            table if is_square_side else replace(table, statements=table.statements._replace(total=first[0]))
        )
    if 0 in first[:2]:
        return None
    if sorted(first[:2]) != sorted([table.width, table.height]):
        cause = f"it gives a size, but the grid is {table.width}x{table.height}"
        return replace(table, fault=FormatError.at(lines[0].number, cause))
    if len(first) == 2 and rest and len(rest[0]) == 1:
        first += rest.pop(0)
    if len(rest) > 1 or any(len(numbers) != 2 for numbers in rest):
        return None
    total = first[2] if len(first) == 3 else table.statements.total
    note = f"Line {lines[-1].number} was ignored: if it is a starting cell, its numbering is unknown"
    statements = table.statements._replace(sides=tuple(first[:2]), total=total)
    return replace(table, statements=statements, note=note if rest else "")


def _checked_against(table: Table, outside: list[Line]) -> Table:
    """Return the table, with a fault if an ignored line could be a row of this grid or of another one."""
    usual = {*table.cells, *"012345678#"} - {BLANK}
    for number, text in outside:
        if surroundings.states_a_total(text) or repeated_mark(text) or size_numbers_in(text):
            continue
        fields = [field for field in fields_of(text) if field]
        characters = list("".join(fields).replace(" ", ""))
        cells = fields if len(fields) == table.width else characters
        mostly_marks = 2 * sum(cell in usual for cell in cells) > len(cells)
        if is_prose(text):
            few_letters = len({cell for cell in cells if cell.isalpha()}) <= 2 and cells != fields
            begins_with_row = table.width > 2 and usual.issuperset(characters[: table.width])
            may_be_row = begins_with_row or (len(cells) == table.width and (mostly_marks or few_letters))
        else:
            may_be_row = mostly_marks and len(cells) >= min(3, table.width)
        if may_be_row:
            cause = "this may be a row, or a second grid: write it with marks alone, or remove it"
            return replace(table, fault=table.fault or FormatError.at(number, cause))
    return table
