"""Table files, and a checked reader for each kind of table.

file       the format that every table has
shipped    the tables that come with handrank
places     a user's own tables, by name, path or bytes
cards, holdem, dice, camel    the readers
"""
