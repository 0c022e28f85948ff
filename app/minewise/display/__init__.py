"""Shared presentation code that does not use Textual: help texts, tables, colours, layout and tiles."""
