"""The one reader of typed grids, which may hold a board or a position.

It lists the few ways to cut a text into a table (`tables`) and to read the table's marks (`marks`), and
keeps those that make a possible game (`reader`).
"""
