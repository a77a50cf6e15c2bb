"""Poker. A higher strength wins, and these functions play hold'em.

    DECK                           the 52 cards, as in random.sample(poker.DECK, 9)
    evaluate(cards, board)         the strength of one hand
    evaluate_many(rows, board)     and of many; categories(strengths) sorts them into kinds
    describe(cards, board)         the best five cards, and their name
    category(strength)             a stored strength in words; title(strength) says it in full
    showdown(hands, board)         who wins, and why
    showdown_many(hands, board)    the shares of many pots; deal(count, cards) gives random rows
    tally(source)                  the wins in a file of deals; read_deals(source) gives each deal
    equity(players, board, dead)   each player's share of the pot
    equity_many(hands, board)      that of many hands, against random ones
    matchups(board)                every hand against weights that change, for a solver
    equities(hands, opponent)      that of every hand of a range; histograms(board) spreads them
    potential(cards, board)        the chances of coming from behind, and of falling behind
    chances(cards, board)          the chance of ending on each category
    classify(cards, board)         a made hand and its draws; hits(range, board) sums them
    indexer(*round_sizes)          numbers for deals that differ only by suits
    outs(hands, board, dead)       the next cards that take the lead
    parse_range(text)              the hands of a range; format_range(range) goes back
    range_weights(range)           a weight for each of the 1,326 combinations()
    card_ids(cards)                from text to ids; card_names(cards) goes back
    game(name)                     a variant, house rules or a table's path, with the same functions

A game with points, such as jacks-or-better, also has best_keep(cards) and payback().
A card is text such as "As", or the id 4 * rank + suit, with ranks 23456789TJQKA and suits cdhs.
The types of the results are in `lookup.poker.results`.
"""

from lookup import _cards
from lookup._tables.shipped import RESERVED_GAMES, UNRESERVED_GAMES
from lookup.poker import _categories
from lookup.poker._game import Game, game

__all__ = [
    "CATEGORIES",
    "DEALS",
    "DECK",
    "GAMES",
    "Game",
    "card_ids",
    "card_names",
    "categories",
    "category",
    "chances",
    "classify",
    "combinations",
    "deal",
    "describe",
    "equities",
    "equity",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "format_range",
    "game",
    "histograms",
    "hits",
    "indexer",
    "matchups",
    "outs",
    "parse_range",
    "potential",
    "range_weights",
    "read_deals",
    "showdown",
    "showdown_many",
    "tally",
    "title",
]

GAMES: tuple[str, ...] = RESERVED_GAMES["poker"] + UNRESERVED_GAMES["poker"]

# These three are not read from the table, so that importing reads no file. A module `__getattr__`
# could fetch them on demand, but would slow every `poker.evaluate` from 40 to 65 ns.
CATEGORIES: tuple[str, ...] = _categories.HOLDEM_CATEGORIES
DEALS: tuple[tuple[int, int], ...] = ((2, 5), (5, 0))
DECK: tuple[str, ...] = _cards.NAMES[: _cards.FIRST_JOKER]

_holdem = game("holdem")
card_ids = _holdem.card_ids
card_names = _holdem.card_names
categories = _holdem.categories
category = _holdem.category
chances = _holdem.chances
classify = _holdem.classify
combinations = _holdem.combinations
deal = _holdem.deal
describe = _holdem.describe
equities = _holdem.equities
equity = _holdem.equity
equity_many = _holdem.equity_many
evaluate = _holdem.evaluate
evaluate_many = _holdem.evaluate_many
format_range = _holdem.format_range
histograms = _holdem.histograms
hits = _holdem.hits
indexer = _holdem.indexer
matchups = _holdem.matchups
outs = _holdem.outs
parse_range = _holdem.parse_range
potential = _holdem.potential
range_weights = _holdem.range_weights
read_deals = _holdem.read_deals
showdown = _holdem.showdown
showdown_many = _holdem.showdown_many
tally = _holdem.tally
title = _holdem.title
