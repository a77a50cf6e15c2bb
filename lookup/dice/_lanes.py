"""Many small numbers side by side in one long integer, so that one operation works on them all."""


class Lanes:
    """So many numbers, each from 0 up to `largest`. Integers that hold them are added lane by lane,
    as long as no sum passes that."""

    def __init__(self, count: int, largest: int) -> None:
        self._count = count
        self._width = largest.bit_length() + 1  # The spare top bit is for `larger`.
        self._ones = sum(map(self.one_in, range(count)))
        self._top_bits = self._ones << (self._width - 1)

    def one_in(self, lane: int) -> int:
        return 1 << (self._width * lane)

    def ones_in_first(self, lanes: int) -> int:
        lanes = min(max(lanes, 0), self._count)
        return self._ones & (self.one_in(lanes) - 1)

    def larger(self, first: int, second: int) -> int:
        """The larger number of each lane."""
        # Subtracting borrows a lane's top bit only where the first number is the smaller.
        top_bits = ((first | self._top_bits) - second) & self._top_bits
        where_first_wins = top_bits - (top_bits >> (self._width - 1))
        return second ^ ((first ^ second) & where_first_wins)

    def unpack(self, packed: int) -> list[int]:
        lane_mask = (1 << self._width) - 1
        return [packed >> (self._width * lane) & lane_mask for lane in range(self._count)]
