"""Files of deals, and of single hands, for the reader in `lookup._files`.

cards, suit_columns   the cards of a cell or a line
names, players        whose cards a column holds, by its name or else by its place
labels, groups        rows that name their own parts; and bare rows that group their cards
seating               how many players and cards the deals of a file have
deals, hands          reading the rows; `templates` lets the engine read deals in bulk
tallies               what `tally` and `read_deals` make of the deals
"""
