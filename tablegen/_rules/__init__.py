"""The rules of every game, each written once. Nothing here knows how a table is laid out.

verdicts                   what a judge gets and returns
user_games                 `CardRules` and `DiceRules`, which declare a game by its judge
poker, variants, draws     poker's rankings; its games; hold'em's made hands and draws
four_two_one, camel        421 and Camel Cards
small_games                the shipped games that are declared as a user's are
toml_files, python_files   reading users' files of rules
"""
