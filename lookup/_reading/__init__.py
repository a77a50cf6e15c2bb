"""What the three games share in reading text: bytes to lines, and lines to words."""
