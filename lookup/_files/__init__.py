"""A source as lines, for all three games."""
