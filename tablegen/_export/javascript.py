"""An ES module."""

from string import Template

from tablegen._export.contents import Contents, number_lines, wrapped

HEAD = Template("""\
$about

function checked(given) {
  const ids = Array.from(given);
  if (ids.length < $fewest || ids.length > $most)
    throw new RangeError("expected $fewest to $most ids, found " + ids.length);
  for (const id of ids)
    if (!Number.isInteger(id) || !PRIMES[id]) throw new RangeError("bad id: " + id);
  return ids;
}

function slot(ids) {
  let mixed = $mix;
  for (const id of ids) mixed = Math.imul(mixed, PRIMES[id]);
  return Math.floor(((Math.imul(mixed, PILOTS[mixed >>> $shift]) >>> 0) * $slots) / 2 ** 32);
}
""")
BODIES = {
    "dice": """\
export function evaluate(ids) {
  return STRENGTHS[slot(checked(ids))];
}
""",
    "camel": """\
export function evaluate(given, jokers = false) {
  const ids = checked(given);
  let strength = TYPES[slot(ids) + (jokers ? $slots : 0)];
  for (const id of ids) strength = 13 * strength + DIGITS[id + (jokers ? 13 : 0)];
  return strength;
}
""",
    "poker": """\
function flush(ids) {
  const suits = [0, 0, 0, 0];
  for (const id of ids) {
    if (suits[id & 3] & (1 << (id >> 2))) throw new RangeError("the card " + id + " is repeated");
    suits[id & 3] |= 1 << (id >> 2);
  }
  return Math.max(FLUSHES[suits[0]], FLUSHES[suits[1]], FLUSHES[suits[2]], FLUSHES[suits[3]]);
}

function bestChoice(ids, from) {
  if (ids.length === $flush_size) return flush(ids) || STRENGTHS[slot(ids)];
  let best = 0;
  for (let out = from; out < ids.length; out++)
    best = Math.max(best, bestChoice(ids.filter((_, at) => at !== out), out));
  return best;
}

export function evaluate(given) {
  const ids = checked(given), suited = flush(ids);
  return $one_probe ? Math.max(suited, STRENGTHS[slot(ids)]) : bestChoice(ids, 0);
}
""",
}


def source(contents: Contents) -> str:
    parts = [
        HEAD.substitute(contents.numbers, about=wrapped(contents.about, "// ")),
        Template(BODIES[contents.family]).substitute(contents.numbers),
    ]
    for name, items in contents.arrays.items():
        parts.append(f"const {name.upper()} = new Uint16Array([\n{number_lines(items)}]);\n")
    return "\n".join(parts)
