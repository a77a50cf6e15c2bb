"""One hand in words: its best cards, its title, what it has made and what it draws to."""

from lookup.poker._hands import describing, draws

__all__ = ["describing", "draws"]
