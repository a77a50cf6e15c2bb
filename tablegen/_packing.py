"""From entries to the bytes of a file, by way of a perfect hash. Every entry is read back.

*Facts* are a table's named values, and a *section* is a named array of integers. A *key* here is
the number by which a hand is looked up, and has nothing to do with the keys that a judge gives.

Each key is multiplied by one number, the *mix*, and the top bits of that choose its *bucket*. Each
bucket then gets a multiplier of its own, its *pilot*, which sends its keys to slots that are free.
"""

from __future__ import annotations

import hashlib
import struct
import zlib
from array import array
from collections.abc import Collection, Mapping
from functools import lru_cache

from lookup._cards import WORD, PerfectHash
from lookup._tables import file as layout

Facts = Mapping[str, object]
Sections = Mapping[str, "array[int]"]
# A keyed section is given by its name, as the typecode of its items and the value of each key.
Keyed = Mapping[str, tuple[str, Mapping[int, int]]]

# Fuller buckets or fewer spare slots save little space, and lengthen the search a lot.
KEYS_A_BUCKET = 5
KEYS_A_SPARE_SLOT = 50
GOLDEN_RATIO = 0x9E3779B1  # This is 2^32 / phi. Its odd multiples are the mixes that are tried.
PILOTS = range(0xFFFF, 0, -1)  # Large ones come first, since they separate a bucket's keys best.
ATTEMPTS = 64


def distinct(keys: Collection[int]) -> bool:
    """Whether keys still differ in the 32 bits that the hash sees."""
    return len({key & WORD for key in keys}) == len(keys)


def find_hash(keys: Collection[int]) -> PerfectHash:
    """The same keys give the same hash, in whatever order they come."""
    return _search_for_hash(frozenset(keys))


# Every game of the best five of seven cards has the same 73,775 keys.
@lru_cache(4)
def _search_for_hash(keys: frozenset[int]) -> PerfectHash:
    if not distinct(keys):
        raise AssertionError("two keys are equal modulo 2^32")
    buckets = max(2, 1 << (len(keys) // KEYS_A_BUCKET).bit_length())
    for attempt in range(ATTEMPTS):
        # Each attempt has another mix, and more room.
        size = len(keys) + (len(keys) // KEYS_A_SPARE_SLOT + 1) * (attempt + 1)
        mix = GOLDEN_RATIO * (2 * attempt + 1) & WORD
        pilots = array("H", [0]) * buckets
        perfect_hash = PerfectHash(mix, pilots, size)
        if _choose_pilots(keys, perfect_hash, pilots):
            return perfect_hash
    raise AssertionError("no perfect hash was found")


def _choose_pilots(keys: Collection[int], perfect_hash: PerfectHash, pilots: array[int]) -> bool:
    """Fill in the pilots, and return whether every bucket got one."""
    buckets: list[list[int]] = [[] for _ in pilots]
    for key in keys:
        mixed = key * perfect_hash.mix & WORD
        buckets[mixed >> perfect_hash.shift].append(mixed)

    is_taken = bytearray(perfect_hash.size)
    # The fullest buckets choose first, while most slots are free.
    for index in sorted(range(len(buckets)), key=lambda index: -len(buckets[index])):
        pilots[index] = _take_slots(buckets[index], is_taken)
        if not pilots[index]:
            return False
    return True


def _take_slots(bucket: list[int], is_taken: bytearray) -> int:
    """Return the first pilot that gives each mixed key a free slot, or 0. Mark those as taken."""
    size = len(is_taken)
    for pilot in PILOTS:
        # This is `PerfectHash.slot`, written out because it runs millions of times.
        for mixed in bucket:
            if is_taken[(mixed * pilot & WORD) * size >> 32]:
                break
        else:
            slots = {(mixed * pilot & WORD) * size >> 32 for mixed in bucket}
            if len(slots) == len(bucket):
                for slot in slots:
                    is_taken[slot] = True
                return pilot
    return 0


def digest(*verdicts: object) -> bytes:
    """A fingerprint of what the rules decide, so that rewording their code changes nothing."""
    return hashlib.sha256(ascii(verdicts).encode()).digest()[:16]


def pack(fingerprint: bytes, facts: Facts, plain: Sections, keyed: Keyed) -> bytes:
    """`plain` sections are stored as they are; `keyed` ones share their keys and one hash."""
    sections = dict(plain)
    if keyed:
        _, keys = next(iter(keyed.values()))
        perfect_hash = find_hash(keys)
        facts = {**facts, "mix": perfect_hash.mix, "slots": perfect_hash.size}
        sections["pilots"] = array("H", perfect_hash.pilots)
        for name, (typecode, values) in keyed.items():
            slots = array(typecode, [0]) * perfect_hash.size  # A spare slot holds 0.
            for key, value in values.items():
                slots[perfect_hash.slot(key)] = value
            sections[name] = slots

    data = encode(fingerprint, facts, sections)
    _read_back(
        layout.Table(data, str(facts["name"]), "this is a fault in tablegen"), sections, keyed
    )
    return data


def _read_back(table: layout.Table, sections: Sections, keyed: Keyed) -> None:
    """Read every section and every key again, with the code that `lookup` uses."""
    for name, items in sections.items():
        table.require(table.section(name, items.itemsize) == items, f"'{name}' reads back wrong")
    for name, (_, values) in keyed.items():
        stored = table.sections[name]
        slots = map(table.perfect_hash().slot, values)
        found = [stored[slot] for slot in slots]
        table.require(found == list(values.values()), f"'{name}' reads back wrong")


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
