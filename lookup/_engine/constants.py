"""Numbers that both engines and their callers agree on. The C headers hold the same."""

# How a poker game chooses its cards.
ONE_PROBE, EVERY_FIVE, TWO_AND_THREE, DIFFERENT_SUITS = range(4)

MOST_CARDS = 7  # in a hand, and on a board
MOST_PLAYERS = 10
FIRST_JOKER = 52

# What two bytes of text may spell, besides an id.
SPELT_JOKER, SPELT_TEN, SPELT_NOTHING = 253, 254, 255

# Half a pot divides by every number of players, so shares are whole numbers.
POT = 2 * 2520
