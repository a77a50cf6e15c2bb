"""Ranking cards by a table with the engine alone, since `tablegen` never imports a game."""

from lookup._cards import MAX_CARDS, Deck
from lookup._engine import engine
from lookup._tables.cards import CardTable


def ranker_of(table: CardTable, jokers: int = 0) -> tuple[Deck, engine.Ranker]:
    """Return the table's deck and a ranker of masks. `jokers` join a deck that has none."""
    wild_ranks, table_jokers = table.wild_cards
    deck = Deck("", table.high.ranks, wild_ranks, table_jokers or jokers)

    # The ranker is never pickled and reads no user's cards, so it needs no recipe and no sizes.
    ranker = engine.Ranker(())
    table.load(ranker, deck, sizes=bytes(MAX_CARDS + 1))
    return deck, ranker
