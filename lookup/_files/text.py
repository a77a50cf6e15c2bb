"""From bytes to text."""

import codecs
import json
from collections.abc import Iterator
from itertools import chain

from lookup._errors import InputError

PACKED = {
    b"\x1f\x8b": "a compressed file (gzip)",
    b"BZh": "a compressed file (bzip2)",
    b"\xfd7zX": "a compressed file (xz)",
    b"\x28\xb5\x2f\xfd": "a compressed file (zstd)",
    b"7z\xbc\xaf": "a compressed file (7z)",
    b"PK\x03\x04": "a compressed file (zip, or a spreadsheet)",
}
UNPACK = "decompress it first, or save it as CSV"


def decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    """UTF-8, 16 or 32, marked or not.

    In UTF-8, a byte from another encoding becomes a surrogate and harms nothing around it.
    """
    head = b""
    while len(head) < 4 and (piece := next(pieces, b"")):
        head += piece
    for start, kind in PACKED.items():
        if head.startswith(start):
            raise InputError(f"this is {kind}, so binary data and not text: {UNPACK}")
    encoding = json.detect_encoding(head)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return codecs.iterdecode(chain([head], pieces), encoding, errors)
