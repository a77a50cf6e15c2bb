"""Finds a perfect hash: keys fall into buckets, and each bucket gets a multiplier of its own."""

from array import array
from collections.abc import Collection, Mapping

from lookup._tables import WORD, PerfectHash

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


def spread(found: PerfectHash, typecode: str, values: Mapping[int, int]) -> "array[int]":
    """Each key's value in its slot; spare slots hold 0."""
    slots = array(typecode, [0]) * found.size
    for key, value in values.items():
        slots[found.slot(key)] = value
    return slots


def _choose_pilots(keys: Collection[int], found: PerfectHash, pilots: "array[int]") -> bool:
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
