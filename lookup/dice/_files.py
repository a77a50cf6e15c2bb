"""Files of rolls."""

from collections.abc import Iterator

from lookup._base.errors import InputError
from lookup._files.chunks import Source
from lookup._files.lines import Reader
from lookup.dice._notation import RollParser, near_rolls

LONGEST_REMEMBERED = 12


def read_rolls(source: Source) -> Iterator[str]:
    parser = RollParser()
    remembered: dict[str, list[str]] = {}  # short lines repeat, since there are so few rolls

    def parse(line: str) -> list[str]:
        if not parser.at_rest or len(line) > LONGEST_REMEMBERED:
            return parser.feed(line)
        if line in remembered:
            return remembered[line]
        rolls = parser.feed(line)
        if parser.at_rest and len(remembered) < 4096:
            remembered[line] = rolls
        return rolls

    reader = Reader(source)
    for rolls in reader.read("roll", parse, lambda line: bool(parser.pending) or near_rolls(line)):
        yield from rolls
    try:
        parser.finish()
    except InputError as error:
        raise reader.located(error) from None
