"""How things read and look, with no Textual in it: words, tables, colours and tiles."""
