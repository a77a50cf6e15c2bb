"""From entries to the bytes of a file, by way of a perfect hash. Every entry is read back.

Keys fall into buckets, and each bucket gets a multiplier of its own.
"""

from __future__ import annotations

import hashlib
import struct
import zlib
from array import array
from collections.abc import Collection, Mapping

from lookup._cards import WORD, PerfectHash
from lookup._tables import file as layout

Facts = Mapping[str, object]
Sections = Mapping[str, "array[int]"]
Keyed = Mapping[str, tuple[str, Mapping[int, int]]]  # section: typecode, and the value of each key

# Fuller buckets or fewer spare slots save little space, and lengthen the search a lot.
KEYS_A_BUCKET = 5
KEYS_A_SPARE_SLOT = 50
GOLDEN_RATIO = 0x9E3779B1  # 2^32 / phi; its odd multiples are the mixes that are tried
PILOTS = range(0xFFFF, 0, -1)  # large ones first: they separate the keys of a bucket best


def distinct(keys: Collection[int]) -> bool:
    """Whether keys still differ in the 32 bits that the hash sees."""
    return len({key & WORD for key in keys}) == len(keys)


def find_hash(keys: Collection[int]) -> PerfectHash:
    """The same keys give the same hash, in whatever order they come."""
    if not distinct(keys):
        raise AssertionError("two keys are equal modulo 2^32")
    buckets = max(2, 1 << (len(keys) // KEYS_A_BUCKET).bit_length())
    for attempt in range(64):
        size = len(keys) + (len(keys) // KEYS_A_SPARE_SLOT + 1) * (attempt + 1)
        mix = GOLDEN_RATIO * (2 * attempt + 1) & WORD
        pilots = array("H", bytes(2 * buckets))
        found = PerfectHash(mix, pilots, size)
        if _choose_pilots(keys, found, pilots):
            return found
    raise AssertionError("no perfect hash was found")


def _choose_pilots(keys: Collection[int], found: PerfectHash, pilots: array[int]) -> bool:
    buckets: list[list[int]] = [[] for _ in pilots]
    for key in keys:
        mixed = key * found.mix & WORD
        buckets[mixed >> found.shift].append(mixed)
    size = found.size
    taken = bytearray(size)
    # The fullest buckets choose first, while most slots are free.
    for index, bucket in sorted(enumerate(buckets), key=lambda item: -len(item[1])):
        for pilot in PILOTS:
            for mixed in bucket:
                if taken[(mixed * pilot & WORD) * size >> 32]:
                    break
            else:
                slots = {(mixed * pilot & WORD) * size >> 32 for mixed in bucket}
                if len(slots) == len(bucket):
                    break
        else:
            return False
        pilots[index] = pilot
        for slot in slots:
            taken[slot] = 1
    return True


def digest(*verdicts: object) -> bytes:
    """A fingerprint of what the rules decide, so that rewording their code changes nothing."""
    return hashlib.sha256(ascii(verdicts).encode()).digest()[:16]


def pack(fingerprint: bytes, facts: Facts, plain: Sections, keyed: Keyed) -> bytes:
    """`plain` sections are stored as they are; `keyed` ones share their keys and one hash."""
    sections = dict(plain)
    if keyed:
        _, keys = next(iter(keyed.values()))
        found = find_hash(keys)
        facts = {**facts, "mix": found.mix, "slots": found.size}
        sections["pilots"] = array("H", found.pilots)
    for name, (typecode, values) in keyed.items():
        sections[name] = slots = array(typecode, [0]) * found.size  # spare slots hold 0
        for key, value in values.items():
            slots[found.slot(key)] = value
    data = encode(fingerprint, facts, sections)
    table = layout.Table(data, str(facts["name"]), "this is a fault in tablegen")
    for name, items in sections.items():
        stored, values = table.section(name, items.itemsize), keyed.get(name, ("", {}))[1]
        slots_read = map(table.perfect_hash().slot, values) if values else ()
        is_right = stored == items and [stored[at] for at in slots_read] == list(values.values())
        table.require(is_right, f"'{name}' reads back wrong")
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
