"""From bytes to text."""

import codecs
import json
from collections.abc import Iterator
from itertools import chain


def decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    """UTF-8, 16 or 32, marked or not.

    In UTF-8, a byte from another encoding becomes a surrogate and harms nothing around it.
    """
    head = b""
    while len(head) < 4 and (piece := next(pieces, b"")):
        head += piece
    encoding = json.detect_encoding(head)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return codecs.iterdecode(chain([head], pieces), encoding, errors)
