"""Table files: their format, their keys, and where they lie."""
