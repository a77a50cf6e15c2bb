"""The inside of `lookup.dice`."""
