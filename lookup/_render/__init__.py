"""Plain values as text for people and programs. Nothing here knows a game or a result."""
