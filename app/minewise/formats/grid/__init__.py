"""The reader for typed text grids, which may contain a board or a position.

It enumerates the ways to split the text into a table of cells (`tables`) and to interpret the table's symbols
(`marks`), and keeps the readings that form a possible game (`reader`).
"""
