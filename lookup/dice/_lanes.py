"""Many small numbers side by side in one long integer, so that one operation works on them all."""


class Lanes:
    """A way to pack `count` numbers, each from 0 up to `largest`, into one integer.

    A *lane* is the bits of one number, and lane 0 is the lowest. Adding two such integers adds each
    lane to its fellow, as long as no sum passes `largest`.
    """

    def __init__(self, count: int, largest: int) -> None:
        self._count = count
        self._width = largest.bit_length() + 1  # The spare top bit is for `larger`.
        self._ones = sum(map(self.one_in, range(count)))
        self._top_bits = self._ones << (self._width - 1)

    def one_in(self, lane: int) -> int:
        return 1 << (self._width * lane)

    def ones_in_first(self, lanes: int) -> int:
        """1 in each of the first so many lanes, and 0 in the rest."""
        lanes = min(max(lanes, 0), self._count)
        return self._ones & (self.one_in(lanes) - 1)

    def larger(self, first: int, second: int) -> int:
        """The larger number of each lane."""
        # Subtracting borrows a lane's top bit only where the first number is the smaller.
        top_bits = ((first | self._top_bits) - second) & self._top_bits
        # Each top bit that is left becomes ones in all the bits below it: 1000 - 0001 is 0111.
        where_first_wins = top_bits - (top_bits >> (self._width - 1))
        return second ^ ((first ^ second) & where_first_wins)

    def unpack(self, packed: int) -> list[int]:
        lane_mask = (1 << self._width) - 1
        return [packed >> (self._width * lane) & lane_mask for lane in range(self._count)]
