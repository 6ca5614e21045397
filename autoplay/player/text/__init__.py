"""A game's words: reading them, and what its phrases and counters mean."""
