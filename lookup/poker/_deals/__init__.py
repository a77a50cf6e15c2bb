"""Files of two-player deals."""
