"""Cards and ranges as people write them."""
