"""What the `handrank` and `tablegen` programs share.

arguments  declaring subcommands and their arguments, and parsing a command line
failures   one line and an exit status for whatever goes wrong
progress   a line of progress on a terminal
"""
