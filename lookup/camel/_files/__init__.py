"""Files of hands and bids: `formats` reads their rows, `thousands` guards their bids, and `bids`
holds a whole file and ranks it."""
