"""One self-contained file of source code, with a table and the checked functions that read it.

exporting                the function `export`, and the list of languages
contents                 what an export holds, in any language
template                 filling a language's template with those contents
c, javascript, python    the template and the writer of each language
"""

# Pickles of earlier releases look for `export` here.
from tablegen._export.exporting import LANGUAGES, export

__all__ = ["LANGUAGES", "export"]
