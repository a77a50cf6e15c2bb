"""Ways to show a result. The games import these, so these import no game.

style      colours and symbols on a terminal, or plain text
text       poker's results as lines of text
notebooks  the same results as HTML tables
grids      a range as a grid of starting hands, in text or in SVG
data       JSON and CSV
protocols  what those modules read from a result, for type checkers
"""
