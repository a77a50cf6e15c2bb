"""An ES module, in JavaScript or TypeScript. Only the second gets /*: type*/ and /*!*/."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tablegen._export import Contents, wrapped

# None needs an escape in a string, or can end a script in a web page.
DIGITS = "".join(char for char in map(chr, range(35, 127)) if char not in "<\\")
ANNOTATION = re.compile(r"/\*(: .*?|!)\*/")
TYPED = '/// <reference lib="es2015" />\n'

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
  return Math.floor(((Math.imul(mixed, PILOTS[mixed >>> $shift]/*!*/) >>> 0) * $slots) / 2 ** 32);
}

function place(strength/*: number*/)/*: number*/ {
  if (!Number.isInteger(strength) || strength < 1 || strength > $top)
    throw new RangeError("expected a strength from 1 to $top, not " + shown(strength));
  return Math.floor(strength / $scale);
}

export function category(strength/*: number*/)/*: string*/ {
  return NAMES[CATEGORIES[place(strength)]/*!*/]/*!*/;
}

export function parse(text/*: string*/)/*: number[]*/ {
  if (typeof text !== "string" || !/^$whole$$/.test(text))
    throw new RangeError("expected text such as $example, not " + shown(text));
  const words/*: string[]*/ = text.match(/$word/g) || [];
  const ids = words.map((word) => IDS[word.toUpperCase()]/*!*/);
@poker
  if (new Set(ids).size < ids.length) throw new RangeError("a card is repeated in " + text);
@all
  return ids;
}

@points
export function points(strength/*: number*/)/*: number*/ {
  return POINTS[place(strength)]/*!*/;
}

@dice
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
@poker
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

function bestChoice(ids/*: number[]*/, from/*: number*/)/*: number*/ {
  if (ids.length === $flush_size) return flush(ids) || STRENGTHS[slot(ids)]/*!*/;
  let best = 0;
  for (let out = from; out < ids.length; out++)
    best = Math.max(best, bestChoice(ids.filter((_, at) => at !== out), out));
  return best;
}

export function evaluate(given/*: Iterable<number> | ArrayLike<number>*/)/*: number*/ {
  const ids = checked(given), suited = flush(ids);
  return $one_probe ? Math.max(suited, STRENGTHS[slot(ids)]/*!*/) : bestChoice(ids, 0);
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


def source(contents: Contents, language: str) -> str:
    code = contents.filled(TEMPLATE, about=wrapped(contents.about, "// "), base=len(DIGITS))
    arrays = {name.upper(): _packed(items) for name, items in contents.arrays.items()}
    for name, function in UNPACKERS.items():
        if any(call.startswith(name) for call in arrays.values()):
            code += function
    code += f"\nconst IDS/*: Record<string, number>*/ =\n{contents.ids('  ')};\n"
    code = TYPED + ANNOTATION.sub(r"\1", code) if language == "ts" else ANNOTATION.sub("", code)
    parts = [code, f"const NAMES = [\n{contents.quoted(_escape)}];\n"]
    parts += [f"const {name} = {call};\n" for name, call in arrays.items()]
    return "\n".join(parts)


def _escape(char: str) -> str:
    units = char.encode("utf-16-be").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units)


def _packed(items: Sequence[int]) -> str:
    """JavaScript can only inflate asynchronously. So here the commonest values get the shortest
    places in a list of them all."""
    values = [value for value, _ in Counter(items).most_common()]
    runs = [number for item, run in groupby(items) for number in (item, len(list(run)))]
    if 10 * len(runs) < len(items):
        return f"repeat({_numbers(runs)})"
    places = {value: at for at, value in enumerate(values)}
    return f"unpack({_numbers(values)},\n{_numbers(list(map(places.__getitem__, items)))})"


def _numbers(items: Sequence[int]) -> str:
    counts = Counter(items)
    alone = min(
        range(0, len(DIGITS), 10),
        key=lambda alone: sum(len(_spelt(item, alone)) * count for item, count in counts.items()),
    )
    text = "".join([_spelt(item, alone) for item in items])
    lines = "\\\n".join(text[at : at + 400] for at in range(0, len(text), 400))
    return f'numbers({alone}, "{lines}")'


def _spelt(number: int, alone: int) -> str:
    base = len(DIGITS)
    if number < alone:
        return DIGITS[number]
    high, low = divmod(number - alone, base)
    if alone + high < base - 1:
        return DIGITS[alone + high] + DIGITS[low]
    return DIGITS[-1] + "".join(DIGITS[number // base**power % base] for power in (2, 1, 0))
