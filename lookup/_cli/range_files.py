"""`@FILE` on the command line, which stands for the range in that file."""

import re

from lookup._cli.console import Console
from lookup._cli.inputs import open_each
from lookup._errors import InputError
from lookup._system import expanded_to_one
from lookup._wording import quote

LONGEST_FILE = 4 << 20  # In bytes.
COMMENT = re.compile(r"(?<!\S)#(?!Range[0-9]#)[^\r\n]*")  # PioSolver starts a range with #Range0#.
FIRST_CELL = re.compile(r"[^\s,;]+")
RANGE_IN_CAPITALS = re.compile(r"#+[0-9TJQKAX+:.!%@-]+")  # A commented-out part, such as #AA.


def player_text(console: Console, argument: str) -> str:
    """The argument itself; or, for `@FILE`, the text of that file without its comments."""
    if not argument.startswith("@"):
        return argument
    text = _read_file(console, argument)
    for comment in COMMENT.findall(text):
        cell = FIRST_CELL.findall(comment)[0]
        if _is_spreadsheet_error(cell):
            problem = f"{quote(cell)} looks like a spreadsheet's error, so a part may be missing"
            advice = "correct the cell, or put a space after the # of a comment"
            raise InputError(f"{quote(argument)}: {problem}: {advice}", token=cell)
    return COMMENT.sub("", text)


def _read_file(console: Console, argument: str) -> str:
    from lookup._files.lines import utf8_pieces

    content = b""
    for file in open_each(console, [expanded_to_one(argument[1:])]):
        for piece in utf8_pieces(file):
            content += piece
            if len(content) > LONGEST_FILE:
                limit = f"a range holds at most {LONGEST_FILE >> 20} MiB"
                raise InputError(f"{quote(argument)}: {limit}")
    return content.decode("utf-8-sig", "surrogateescape")


def _is_spreadsheet_error(cell: str) -> bool:
    """Each language has its own, such as #N/A, #NV and #¡REF!, but all are in capitals."""
    has_letters = any(map(str.isalpha, cell))
    is_heading = cell.endswith(":") or cell.startswith("##")
    if not has_letters or cell != cell.upper() or is_heading:
        return False
    return not RANGE_IN_CAPITALS.fullmatch(cell)
