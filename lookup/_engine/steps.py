"""The kinds of step in the template of a row of deals. c/scan/deals.h has the same numbers."""

CARD_STEP = 0
DIGITS_STEP = 1
NOTE_STEP = 2  # This is a cell that is left out, and holds no cards.
TEXT_STEP = 3  # This has nothing after its literal text.
COMMENT_STEP = 4
LAST_STEP = 5
