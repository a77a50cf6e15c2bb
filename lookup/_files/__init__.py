"""Files of deals, hands, Camel Cards and rolls. docs/files.md explains them for users.

Three promises hold for every game:

1. The layout is decided once, from the top of the file (`layout.py`).
2. No data is dropped. Below the header or the first row, a line is a row, a comment, blank, or the
   same header again, and anything else is an error (`reader.py`).
3. Prose never changes how a row is read. It can only get the file refused (`prose.py`).

A *title* is a line above the header that is no comment. Titles and comments are *prose*, and each
is a *remark*. A *bare* row is one that is not split into cells.

`lines.py` turns bytes into lines, `cells.py` a line into cells, and `names.py` a name into words.
`top.py` gathers the lines above the first row, `headers.py` finds the header among them, and
`columns.py` says which columns count. `causes.py` adds advice to errors. A game supplies the rest,
as `vocabulary.py` and `formats.py` describe.
"""
