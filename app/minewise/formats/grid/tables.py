"""The ways to cut a text into a rectangle of cells."""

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
from minewise.formats.grid.surroundings import Statements, figures_of, is_words, repeated_mark, ruler_widths
from minewise.formats.text import Line, split_lines

NOT_A_GRID = "not a board, a position or a replay in any format that is known here"
_MAX_ROWS_AND_FRAME = MAX_SIDE + 10
_MAX_PITCH = 4
_MAX_LINE_CHARS = 30 * MAX_SIDE
_MAX_FRAME_LINES = 4
_SURE_RULER_WIDTH = 4
"""So many column labels above row labels are too much of a coincidence to be cells."""
_MIN_MARKS_FOR_GAPS = 4
"""Fewer marks often fall in every second column by chance."""


@dataclass(frozen=True)
class Table:
    """One way to cut the text into rows of cells."""

    rows: list[list[str]]
    line_numbers: list[int]
    is_delimited: bool = False
    """Whether commas or the like stand between the cells."""
    shows_edges: bool = False
    """Whether separators or a frame show where each row begins and ends."""
    has_margins: bool = False
    """Whether blank rows or columns at its edges were kept as cells."""
    lost_margins: bool = False
    """Whether any such were dropped."""
    is_realigned: bool = False
    """Whether unequal indents, or empty lines between the rows, were dropped."""
    short_row: FormatError | None = None
    """If rows were padded with blanks, the error to report where blanks cannot be cells."""
    has_labels: bool = False
    frame: tuple[Line, ...] = ()
    """The lines that were dropped as a size, a ruler or an underline."""
    drops_possible_row: bool = False
    statements: Statements = Statements()  # noqa: RUF009 - It is a tuple.
    note: str = ""
    fault: FormatError | None = None
    """Why this cut cannot stand even if its cells make sense, such as a size that does not match."""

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
        return FormatError.at(self.line_numbers[cell // self.width], cause)


def tables_in(text: str) -> Iterator[Table]:
    """Yield each way to cut the text, the most literal first."""
    lines = _cleaned_lines(text)
    block, is_own_output = _main_block(lines)
    outside = [line for line in lines if not block[0].number <= line.number <= block[-1].number]
    statements = surroundings.statements_in(outside)
    titles = {line.number: line.text for line in outside if is_words(line.text)}
    frames = list(_frames(block))
    for frame, body in [one for one in frames if _has_sure_labels(*one)] or frames:
        rulers = [line for line in frame if ruler_widths(line.text)]
        ways = [(rest, True) for rest in surroundings.without_row_labels(body, ruled=bool(rulers))]
        if not (is_own_output or (ways and rulers and _leaves_room_for_labels(rulers[0], body))):
            ways.insert(0, (body, False))
        for rows, has_labels in ways:
            for table in _cuts(rows, [figure for line in frame for figure in figures_of(line.text)][:2]):
                if has_labels and table.height != len(rows):
                    continue  # A row with a label is a row, even if it is blank.
                cut = replace(table, has_labels=has_labels, frame=tuple(frame), statements=statements)
                if explained := _with_frame_explained(cut, titles):
                    yield explained if is_own_output else _checked_against(explained, outside)


# Finding the grid


def _cleaned_lines(text: str) -> list[Line]:
    """Return the lines in lower case and without decoration. Those of a table's frame are left out."""
    lines = []
    in_comment = False
    for number, raw in split_lines(text):
        parts = _rows_in(raw.lower())
        if max(map(len, parts)) > _MAX_LINE_CHARS:
            raise FormatError.at(number, f"too long for a grid: the width is from 1 to {MAX_SIDE}")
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
    """Split a line that holds several rows, as a list of lists or of strings does."""
    if re.search(r"\[ ?\[[^\]]|\{ ?\{", line) or re.search(r", ?\d+\] ?, ?\[", line):
        return re.split(r"(?<=[\]}]) ?,? ?(?=[\[{])", line)
    if re.match(r"""\s*\[ ?(["'])[^"']{3,}\1 ?,""", line):
        return line.split(",")
    return [line]


def _main_block(lines: list[Line]) -> tuple[list[Line], bool]:
    """Return the longest run of lines without words, and whether Minewise itself printed it."""
    runs = (list(run) for has_words, run in groupby(lines, lambda line: is_words(line.text)) if not has_words)
    blocks = [block for block in runs if any(_has_cells(line) for line in block)]
    if not blocks:
        raise FormatError.at(next((line.number for line in lines if line.text.strip()), 1), NOT_A_GRID)
    block = max(blocks, key=lambda block: sum(len("".join(line.text.split())) for line in block))
    is_own_output = False
    if ruled := [own for block in blocks if (own := _from_its_ruler(block))]:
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
    """Refuse what no cut could bring within the limit, before any is tried."""
    if sum(map(_has_cells, block)) > _MAX_ROWS_AND_FRAME or len(block) > 3 * _MAX_ROWS_AND_FRAME:
        raise FormatError(f"it has too many lines for a grid: the height is from 1 to {MAX_SIDE}")
    for number, text in block:
        is_stretched = not separator_of(text) and len(text.strip()) > 2 * _MAX_PITCH * _MAX_ROWS_AND_FRAME
        if is_stretched or len(fields_of(text)) > _MAX_ROWS_AND_FRAME:
            raise FormatError.at(number, f"too long for a grid: the width is from 1 to {MAX_SIDE}")


def _from_its_ruler(block: list[Line]) -> list[Line]:
    starts = (index for index, line in enumerate(block[:3]) if line.text.split()[:2] in (["1", "2"], ["1"]))
    return next((block[index:] for index in starts), [])


def _has_cells(line: Line) -> bool:
    return bool(line.text.strip(' ,;|\t"'))


def _leaves_room_for_labels(ruler: Line, body: list[Line]) -> bool:
    return _indent(ruler) > min(map(_indent, filter(_has_cells, body)))


def _has_sure_labels(frame: list[Line], body: list[Line]) -> bool:
    """Return True for a long ruler with an empty corner, above rows that have labels."""
    rulers = (line for line in frame if max(ruler_widths(line.text), default=0) >= _SURE_RULER_WIDTH)
    has_ruler = any(_leaves_room_for_labels(ruler, body) for ruler in rulers)
    return has_ruler and any(surroundings.without_row_labels(body, ruled=True))


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip(' ,;|\t"'))


def _frames(block: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Yield each way to take lines at the top and the bottom for a frame, with the lines between."""
    filled = [index for index, line in enumerate(block) if _has_cells(line)]

    def droppable(indexes: list[int], *, at_top: bool) -> int:
        for count, index in enumerate(indexes[:_MAX_FRAME_LINES]):
            text = block[index].text
            if count and text == block[indexes[count - 1]].text and not figures_of(text):
                return count  # No frame has the same line twice.
            is_size = (
                figures_of(text) if at_top else text.split() == ["0", "0"]
            )  # As in programming contests.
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


# Cutting its lines


def _cuts(lines: list[Line], sides: list[int]) -> Iterator[Table]:
    """Yield each way to cut some lines into cells. `sides` is the size that a line above may give."""
    filled = [line for line in lines if _has_cells(line)]
    if not filled:
        return
    if all(re.fullmatch(r"\s*\|[^|]*\|?\s*", line.text) for line in filled):
        inside = [Line(number, text.strip().strip("|")) for number, text in lines if text.strip()]
        cuts = (table for table in _cuts_by_column(inside, sides) if table.height == len(inside))
        yield from (replace(table, shows_edges=True) for table in cuts)
    elif not any(separator_of(line.text.rstrip()) for line in filled) and not _has_empty_fields(filled):
        yield from _cuts_by_column([Line(n, text.replace('"', "")) for n, text in lines], sides)
    else:
        rows = [Line(number, text) for number, text in lines if text.strip(" ")]
        rows = _without_outer_bars(rows)
        tables = list(_with_and_without_margins([(n, fields_of(text)) for n, text in rows]))
        if tables[0].width == 1 and any(len(cell) > 1 for cell in tables[0].cells):
            # All of each row is in one field.
            yield from _cuts_by_column(list(map(Line, tables[0].line_numbers, tables[0].cells)), sides)
        else:
            yield from (replace(table, is_delimited=True, shows_edges=True) for table in tables)


def _without_outer_bars(lines: list[Line]) -> list[Line]:
    """Remove the bars that begin or end every line. Elsewhere, an outer bar stands beside a blank cell."""
    ends = all(text.rstrip().endswith("|") for _, text in lines)
    if all(text.startswith("|") or (ends and text.lstrip().startswith("|")) for _, text in lines):
        lines = [Line(number, text.lstrip()[1:]) for number, text in lines]
        return [Line(number, text.rstrip()[:-1]) for number, text in lines] if ends else lines
    return lines


def _has_empty_fields(lines: list[Line]) -> bool:
    """Return True if every line ends in tabs, which are then separators and not stray white space."""
    return all("\t" in line.text for line in lines) and any(line.text.count("\t") > 1 for line in lines)


def _cuts_by_column(lines: list[Line], sides: list[int]) -> Iterator[Table]:
    """Cut lines that have no separator. A space is then a gap between two cells, or a cell itself."""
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
    usual_pitches = (
        range(_MAX_PITCH, 1, -1)
        if any(map(str.isdigit, marks))
        else (2,) * (len(marks) >= _MIN_MARKS_FOR_GAPS)
    )
    pitches = [pitch for pitch in usual_pitches if all(column % pitch == 0 for column in columns)][:1]
    if margin % 2 and not any(map(str.isdigit, marks)):
        pitches = []  # Mines alone, and the first column of cells would be cut off.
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
    """Yield the smallest rectangle that holds every mark, and the whole one if its lines are equally long."""
    used_rows = [index for index, (_, cells) in enumerate(rows) if any(cells)]
    used_columns = [column for _, cells in rows for column, cell in enumerate(cells) if cell]
    if not used_rows:
        yield Table([[BLANK]], [rows[0][0]])
        return
    left, right = min(used_columns), max(used_columns) + 1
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
    widths = [(number, max(0, min(len(cells), right) - left)) for number, cells in rows]
    first_number, first_width = widths[0]
    for number, width in widths:
        if width != first_width:
            return FormatError.at(
                number, f"its width is {width}, but that of line {first_number} is {first_width}"
            )
    return None


# Checking what was left out


def _with_frame_explained(table: Table, titles: dict[int, str]) -> Table | None:
    """Give each dropped line a role that fits the table. Return None if one has none."""
    figures = []
    below_ruler = False
    for line in table.frame:
        has_zero_in_corner = table.has_labels and line.text.lstrip().startswith("0")
        if not ruler_widths(line.text).isdisjoint({table.width, table.width + has_zero_in_corner}):
            below_ruler = True
        elif mark := repeated_mark(line.text):
            twins = [other.number for other in table.frame if other.text.strip() == line.text.strip()]
            is_framed = min(twins) < table.line_numbers[0] < max(twins) and (
                line.text.lstrip().startswith("|") or mark not in table.cells
            )
            beside = [titles[number] for number in (line.number - 1, line.number + 1) if number in titles]
            if mark in table.cells and mark != "*" and line.text.count(mark) == table.width:
                # It looks just like a row, so it must also be about as long as the title.
                beside = [title for title in beside if 0 <= table.width - len("".join(title.split())) <= 3]
            beside_title = bool(beside)
            if not (is_framed or beside_title) and (mark in table.cells or mark == "*"):
                return None
            if not (is_framed or beside_title or table.has_labels) and line.text.count(mark) == table.width:
                table = replace(table, drops_possible_row=True)
        elif figures_of(line.text) and line.number < table.line_numbers[0] and not below_ruler:
            figures.append(line)
        elif not (figures and line.text.split() == ["0", "0"]):
            return None
    return _with_size(table, figures) if figures else table


def _with_size(table: Table, lines: list[Line]) -> Table | None:
    """Read the figures above the table as its size, its total, or both."""
    first, *rest = (figures_of(line.text) for line in lines)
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
    if len(rest) > 1 or any(len(figures) != 2 for figures in rest):
        return None
    total = first[2] if len(first) == 3 else table.statements.total
    note = f"Line {lines[-1].number} is left out: if it names a starting cell, it does not say how it counts"
    statements = table.statements._replace(sides=tuple(first[:2]), total=total)
    return replace(table, statements=statements, note=note if rest else "")


def _checked_against(table: Table, outside: list[Line]) -> Table:
    """Refuse to drop a line that could be a row of this grid, or of another."""
    usual = {*table.cells, *"012345678#"} - {BLANK}
    for number, text in outside:
        if surroundings.states_a_total(text) or repeated_mark(text) or figures_of(text):
            continue
        fields = [field for field in fields_of(text) if field]
        characters = list("".join(fields).replace(" ", ""))
        cells = fields if len(fields) == table.width else characters
        mostly_marks = 2 * sum(cell in usual for cell in cells) > len(cells)
        if is_words(text):
            few_letters = len({cell for cell in cells if cell.isalpha()}) <= 2 and cells != fields
            begins_with_row = table.width > 2 and usual.issuperset(characters[: table.width])
            may_be_row = begins_with_row or (len(cells) == table.width and (mostly_marks or few_letters))
        else:
            may_be_row = mostly_marks and len(cells) >= min(3, table.width)
        if may_be_row:
            cause = "this may be a row, or a second grid: write it with marks alone, or remove it"
            return replace(table, fault=table.fault or FormatError.at(number, cause))
    return table
