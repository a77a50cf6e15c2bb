"""From entries to files: the search for a hash, and encoding."""
