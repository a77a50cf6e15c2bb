"""A user's app, for packagers. It reaches each shipped table, and modules that load late."""

import pickle

import lookup
from lookup import camel, dice, poker

assert dice.sort([111, 421]) == [421, 111]
assert str(dice.best_keep(642, 421, 1)) == "Keep 4 and 2: chance 1/6 (16.67%)"
assert dice.game("poker-dice").describe("AAKKK").category == "full house"
assert camel.winnings(["KK677 28", "KTJJT 220"]) == 276
assert all(poker.game(name).CATEGORIES for name in poker.GAMES)
assert poker.game("holdem", wild="2").evaluate("As Ah Ad Ac 2c") == 7475
assert poker.equity(["AcAs", "KhKd"]).wins == (1_388_072, 317_694)
assert len(poker.parse_range("10%")) == 130
assert poker.classify("Ace of Hearts, King of Hearts", "Qh 7h 2c").made == "ace high"
assert poker.tally(["2C 5H AS KS 2D 4D QD KH 3S"]).second == 1
assert "wins" in str(pickle.loads(pickle.dumps(poker.showdown(["AsKs", "2c2d"], "3c 4d 9h"))))
assert poker.chances("AhKh", "Qh 7h 2c", size=5)["high card"] == dice.best_lead(421).stop == 1
print(lookup.ENGINE)
