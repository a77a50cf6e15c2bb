"""One hand in words: its best cards, its title, what it has made and what it draws to."""
# mypy: implicit-reexport

from lookup.poker._hands.draws import Holdings, classify, load_holdings
