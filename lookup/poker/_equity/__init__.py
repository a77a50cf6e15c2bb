"""Each player's share of the pot, over the ways that a deal can go on."""
