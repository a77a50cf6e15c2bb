"""A game's spec, and the ranking and describing of its hands."""
