"""The rules of each game, stated once: a hand goes in, a sortable key comes out."""
