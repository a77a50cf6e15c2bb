"""From entries to files: the search for a hash, encoding, and atomic writing."""
