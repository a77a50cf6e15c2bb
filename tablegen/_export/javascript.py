"""The exports for JavaScript and TypeScript: an ES module, from one template.

The template holds TypeScript's annotations in comments, such as /*: number*/ and /*!*/.

JavaScript can only inflate compressed data asynchronously, so arrays are packed in a simpler way:
as text in which a number takes one, two or four characters. The smallest numbers *stand alone*,
as one character, and each text chooses how many do.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from lookup._tables.outcomes import Value
from tablegen._export.contents import Contents
from tablegen._export.template import fill, ids_literal, introduction, literal, quoted_names

# No digit needs an escape in a string, or can end a script in a web page.
DIGITS = "".join(char for char in map(chr, range(35, 127)) if char not in "<\\")
BASE = len(DIGITS)
DIGITS_PER_LINE = 400
ANNOTATION = re.compile(r"/\*(: .*?|!)\*/")
TYPESCRIPT_HEADER = '/// <reference lib="es2015" />\n'

TEMPLATE = """\
@all
$about

// A number's first digit says whether it stands alone, has one more, or only leads in three.
function numbers(alone/*: number*/, text/*: string*/)/*: number[]*/ {
  const found/*: number[]*/ = [];
  let at = 0;
  const next = () => {
    const code = text.charCodeAt(at++);
    return code - 35 - Number(code > 60) - Number(code > 92);
  };
  while (at < text.length) {
    const first = next();
    if (first < alone) found.push(first);
    else if (first < $base - 1) found.push(alone + (first - alone) * $base + next());
    else found.push((next() * $base + next()) * $base + next());
  }
  return found;
}

// Turning just any value into text can throw.
function shown(value/*: unknown*/)/*: string*/ {
  return typeof value === "number" || typeof value === "string" ? "'" + value + "'" : typeof value;
}

export function parse(text/*: string*/)/*: number[]*/ {
  if (typeof text !== "string" || !/^$whole$$/.test(text))
    throw new RangeError("expected text such as $example, not " + shown(text));
  const words/*: string[]*/ = text.match(/$word/g) || [];
  const ids = words.map((word) => IDS[word.toUpperCase()]/*!*/);
@one_deck
  if (new Set(ids).size < ids.length) throw new RangeError("a card is repeated in " + text);
@all
  return ids;
}

@hashed not one_probe
function checked(given/*: Iterable<number> | ArrayLike<number>*/)/*: number[]*/ {
  const ids = Array.from(given || []);
  if (ids.length < $fewest || ids.length > $most)
    throw new RangeError("expected $fewest to $most ids, found " + ids.length);
  for (const id of ids)
    if (!Number.isInteger(id) || !PRIMES[id]) throw new RangeError("bad id: " + shown(id));
  return ids;
}

function slot(ids/*: number[]*/)/*: number*/ {
  let mixed = $mix;
  for (const id of ids) mixed = Math.imul(mixed, PRIMES[id]/*!*/);
  return slotOf(mixed);
}

@hashed
function slotOf(mixed/*: number*/)/*: number*/ {
  return Math.floor(((Math.imul(mixed, PILOTS[mixed >>> $shift]/*!*/) >>> 0) * $slots) / 2 ** 32);
}

function place(strength/*: number*/)/*: number*/ {
  if (!Number.isInteger(strength) || strength < 1 || strength > $top)
    throw new RangeError("expected a strength from 1 to $top, not " + shown(strength));
@hashed not camel
  return strength;
@camel
  return Math.floor(strength / $scale);
@hashed
}

export function category(strength/*: number*/)/*: string*/ {
  return NAMES[CATEGORIES[place(strength)]/*!*/]/*!*/;
}

@points
export function points(strength/*: number*/)/*: number*/ {
  return POINTS[place(strength)]/*!*/;
}

@dice hashed
export function evaluate(ids/*: Iterable<number> | ArrayLike<number>*/)/*: number*/ {
  return STRENGTHS[slot(checked(ids))]/*!*/;
}
@camel
// Only true turns jokers on, since `map` passes an index in that place.
export function evaluate(
  given/*: Iterable<number> | ArrayLike<number>*/, jokers/*: unknown*/ = false,
)/*: number*/ {
  const ids = checked(given), part = Number(jokers === true);
  let strength = TYPES[slot(ids) + part * $slots]/*!*/;
  for (const id of ids) strength = 13 * strength + DIGITS[id + part * 13]/*!*/;
  return strength;
}
@cards hashed not one_probe
function flush(ids/*: number[]*/)/*: number*/ {
  const suits = [0, 0, 0, 0];
  for (const id of ids) {
    const ranks = suits[id & 3]/*!*/;
    if (ranks & (1 << (id >> 2))) throw new RangeError("the card " + id + " is repeated");
    suits[id & 3] = ranks | (1 << (id >> 2));
  }
  let best = 0;
  for (const ranks of suits) best = Math.max(best, FLUSHES[ranks]/*!*/);
  return best;
}

@cards hashed not one_probe
function bestChoice(ids/*: number[]*/, from/*: number*/)/*: number*/ {
  if (ids.length === $flush_size) return flush(ids) || STRENGTHS[slot(ids)]/*!*/;
  let best = 0;
  for (let out = from; out < ids.length; out++)
    best = Math.max(best, bestChoice(ids.filter((_, at) => at !== out), out));
  return best;
}

export function evaluate(given/*: Iterable<number> | ArrayLike<number>*/)/*: number*/ {
  const ids = checked(given);
  flush(ids); // This refuses a repeated card.
  return bestChoice(ids, 0);
}
@cards hashed one_probe
export function evaluate(given/*: Iterable<number> | ArrayLike<number>*/)/*: number*/ {
  const ids = Array.isArray(given) ? given : Array.from(given || []);
  if (ids.length < $fewest || ids.length > $most)
    throw new RangeError("expected $fewest to $most ids, found " + ids.length);

  // Each mask has 16 bits for each of two suits. Nothing here allocates or guesses at a branch.
  let clubsAndDiamonds = 0;
  let heartsAndSpades = 0;
  let mixed = $mix | 0;
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at];
    if (typeof id !== "number" || !PRIMES[id]) throw new RangeError("bad id: " + shown(id));
    const bit = 1 << (16 * (id & 1) + (id >> 2));
    const low = bit & (((id >> 1) & 1) - 1);
    const high = bit ^ low;
    if ((clubsAndDiamonds & low) | (heartsAndSpades & high))
      throw new RangeError("the card " + id + " is repeated");
    clubsAndDiamonds |= low;
    heartsAndSpades |= high;
    mixed = Math.imul(mixed, PRIMES[id]/*!*/);
  }
  return Math.max(
    STRENGTHS[slotOf(mixed)]/*!*/,
    FLUSHES[clubsAndDiamonds & 0xffff]/*!*/,
    FLUSHES[clubsAndDiamonds >> 16]/*!*/,
    FLUSHES[heartsAndSpades & 0xffff]/*!*/,
    FLUSHES[heartsAndSpades >> 16]/*!*/,
  );
}
@outcomes
export function evaluate(hand/*: Ids*/, shared/*: Ids*/ = [])/*: number*/ {
  const outcome = outcomeOf(hand, shared);
  return outcome ? outcome.strength : 0;
}

export function describe(hand/*: Ids*/, shared/*: Ids*/ = [])/*: Outcome | null*/ {
  const outcome = outcomeOf(hand, shared);
  return outcome ? { ...outcome } : null;
}

function outcomeOf(handIds/*: Ids*/, sharedIds/*: Ids*/)/*: Outcome | null*/ {
  const hand = sortedCodes(handIds);
  // `map` passes an index in the place of the shared ids, and that gives none.
  const shared = sortedCodes(sharedIds);
  const block = BLOCKS[hand.length];
  if (!block || !block.width || shared.length !== $shared)
    throw new RangeError("this game has no hand of " + hand.length + " with " + shared.length);
@outcomes cards
  const codes = shared.concat(hand);
  for (const code of codes)
    if (codes.filter((other) => other === code).length > $copies)
      throw new RangeError("a card comes too often: the deck has $copies of each");
@outcomes
  const index = multisetIndex(hand) * $shared_rows + multisetIndex(shared);
  const row = ROWS[block.firstRow + index]/*!*/;
@outcomes suits
  const suits = codes.reduce((sum, code, place) => sum + ((code & 3) << (2 * place)), 0);
  const column = COLUMNS[block.firstColumn + suits]/*!*/;
  return OUTCOMES[CELLS[block.firstCell + row * block.width + column]/*!*/]/*!*/;
@outcomes not suits
  return OUTCOMES[CELLS[block.firstCell + row]/*!*/]/*!*/;
@outcomes
}

function sortedCodes(ids/*: Ids*/)/*: number[]*/ {
  const codes = Array.from(ids || [], (id) => {
    if (!Number.isInteger(id) || !CODES[id]) throw new RangeError("bad id: " + shown(id));
    return CODES[id]/*!*/ - 1;
  });
  return codes.sort((one, other) => one - other);
}

// Each piece adds a binomial: its height plus its place, over its place plus one.
function multisetIndex(codes/*: number[]*/)/*: number*/ {
  let index = 0;
  codes.forEach((code, place) => {
    let binomial = 1;
    for (let k = 0; k <= place; k++) binomial = (binomial * ((code >> 2) + k)) / (k + 1);
    index += binomial;
  });
  return index;
}
"""

# An export gets only those that its arrays call, since TypeScript can refuse an unused function.
UNPACKERS = {
    "unpack": """
function unpack(values/*: number[]*/, places/*: number[]*/)/*: Uint16Array*/ {
  return new Uint16Array(places.map((at) => values[at]/*!*/));
}
""",
    "repeat": """
// Each value is followed by its count.
function repeat(runs/*: number[]*/)/*: Uint16Array*/ {
  const found/*: number[]*/ = [];
  for (let at = 0; at < runs.length; at += 2)
    for (let count = runs[at + 1]/*!*/; count > 0; count--) found.push(runs[at]/*!*/);
  return new Uint16Array(found);
}
""",
}


def write_javascript(contents: Contents) -> str:
    code, data = _code_and_data(contents)
    return ANNOTATION.sub("", code) + data


def write_typescript(contents: Contents) -> str:
    code, data = _code_and_data(contents)
    return TYPESCRIPT_HEADER + ANNOTATION.sub(r"\1", code) + _types(contents) + data


def _types(contents: Contents) -> str:
    if not contents.outcomes:
        return ""
    names = {int: "number", bool: "boolean", str: "string"}
    fields = [f"  {name}: {names[type(value)]};\n" for name, value in contents.outcomes[0].items()]
    ids = "Iterable<number> | ArrayLike<number>"
    return f"\ntype Ids = {ids};\n\nexport interface Outcome {{\n{''.join(fields)}}}\n"


def _outcome_data(contents: Contents) -> str:
    keys = ("firstRow", "firstColumn", "firstCell", "width")
    blocks = [_object(dict(zip(keys, block, strict=True))) for block in contents.blocks]
    outcomes = ["  null,\n", *map(_object, contents.outcomes)]
    return f"\nconst BLOCKS = [\n{''.join(blocks)}];\n\nconst OUTCOMES = [\n{''.join(outcomes)}];\n"


def _object(fields: Mapping[str, Value]) -> str:
    items = [f"{name}: {literal(value, _escape)}" for name, value in fields.items()]
    return f"  {{ {', '.join(items)} }},\n"


def _code_and_data(contents: Contents) -> tuple[str, str]:
    """Return the two halves of the module apart, since packed data may look like an annotation."""
    calls = {name: _pack(items) for name, items in contents.arrays.items()}

    code = fill(TEMPLATE, contents, about=introduction(contents, indent="// "), base=BASE)
    for name, function in UNPACKERS.items():
        if any(call.startswith(name) for call in calls.values()):
            code += function
    ids = ids_literal(contents, indent="  ")
    code += f"\nconst IDS/*: Record<string, number>*/ =\n{ids};\n"

    if contents.outcomes:
        data = _outcome_data(contents)
    else:
        data = f"\nconst NAMES = [\n{quoted_names(contents, _escape)}];\n"
    for name, call in calls.items():
        data += f"\nconst {name.upper()} = {call};\n"
    return code, data


def _escape(char: str) -> str:
    """Write a character as the one or two units of UTF-16 that JavaScript keeps it in."""
    units = char.encode("utf-16-be").hex(" ", bytes_per_sep=2).split()
    return "".join(f"\\u{unit}" for unit in units)


def _pack(items: Sequence[int]) -> str:
    """Return a call of one of the UNPACKERS, which gives the items back."""
    runs = []
    for value, run in groupby(items):
        runs += [value, len(list(run))]
    if len(runs) < len(items) / 10:
        return f"repeat({_numbers_call(runs)})"

    # Each item becomes its place in a list of the values. The commonest get the shortest places.
    values = [value for value, _ in Counter(items).most_common()]
    place_of = {value: place for place, value in enumerate(values)}
    places = [place_of[item] for item in items]
    return f"unpack({_numbers_call(values)},\n{_numbers_call(places)})"


def _numbers_call(numbers: Sequence[int]) -> str:
    """Return a call of the template's function `numbers`, which gives these numbers back."""
    counts = Counter(numbers)

    def text_length(alone: int) -> int:
        return sum(len(_spell(number, alone)) * count for number, count in counts.items())

    alone = min(range(0, BASE, 10), key=text_length)
    text = "".join(_spell(number, alone) for number in numbers)

    starts = range(0, len(text), DIGITS_PER_LINE)
    lines = "\\\n".join(text[start : start + DIGITS_PER_LINE] for start in starts)
    return f'numbers({alone}, "{lines}")'


def _spell(number: int, alone: int) -> str:
    """Spell a number, where those below `alone` stand alone. The first digit tells the length."""
    if number < alone:
        return DIGITS[number]

    high, low = divmod(number - alone, BASE)
    if alone + high < BASE - 1:
        return DIGITS[alone + high] + DIGITS[low]

    # The last digit of all announces a number of three digits.
    three_digits = [DIGITS[number // BASE**power % BASE] for power in (2, 1, 0)]
    return DIGITS[-1] + "".join(three_digits)
