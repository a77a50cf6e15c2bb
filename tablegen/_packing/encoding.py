"""Packs a table into the bytes of its file, and reads every entry back from them."""

import hashlib
import struct
import zlib
from array import array
from collections.abc import Iterable, Mapping, Sequence

from lookup import _tables as layout
from tablegen._packing.hashing import find_hash, spread

Facts = Mapping[str, object]
Sections = Mapping[str, "array[int]"]
Keyed = Mapping[str, tuple[str, Mapping[int, int]]]  # section: typecode, and the value of each key


def digest(*verdicts: object) -> bytes:
    """A fingerprint of what the rules decide, so that rewording their code changes nothing."""
    return hashlib.sha256(ascii(verdicts).encode()).digest()[:16]


def named(names: Sequence[str], categories: Iterable[str]) -> Sections:
    """The names of some categories, and for each strength an index into them."""
    index = {name: at for at, name in enumerate(names)}
    return {
        "names": array("B", "\0".join(names).encode()),
        "categories": array("B", map(index.__getitem__, categories)),
    }


def pack(fingerprint: bytes, facts: Facts, plain: Sections, keyed: Keyed) -> bytes:
    """`plain` sections are stored as they are; `keyed` ones share their keys and one hash."""
    sections = dict(plain)
    if keyed:
        _, keys = next(iter(keyed.values()))
        found = find_hash(keys)
        facts = {**facts, "mix": found.mix, "slots": found.size}
        sections["pilots"] = array("H", found.pilots)
        sections |= {name: spread(found, *column) for name, column in keyed.items()}
    data = encode(fingerprint, facts, sections)
    _read_back(layout.Table(data, str(facts["name"]), "this is a fault in tablegen"), plain, keyed)
    return data


def encode(fingerprint: bytes, facts: Facts, sections: Sections) -> bytes:
    text = "".join(f"{name}={value}\n" for name, value in facts.items())
    sections = {"facts": array("B", text.encode()), **sections}
    data = layout.MAGIC + struct.pack("<II16s", layout.VERSION, len(sections), fingerprint)
    for name, items in sections.items():
        data += struct.pack(f"<{layout.NAME_SIZE}sII", name.encode(), items.itemsize, len(items))
    for items in sections.values():
        data += layout.swap_if_big_endian(memoryview(items)).tobytes()
        data += bytes(-len(data) % layout.ALIGNMENT)
    return data + struct.pack("<I", zlib.crc32(data))


def _read_back(table: layout.Table, plain: Sections, keyed: Keyed) -> None:
    for name, items in plain.items():
        table.require(table.section(name, items.itemsize) == items, f"'{name}' reads back wrong")
    for name, (typecode, values) in keyed.items():
        slot = table.perfect_hash().slot
        stored = table.section(name, array(typecode).itemsize)
        right = all(stored[slot(key)] == value for key, value in values.items())
        table.require(right, f"'{name}' reads back wrong")
