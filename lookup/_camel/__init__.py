"""The inside of `lookup.camel`."""
