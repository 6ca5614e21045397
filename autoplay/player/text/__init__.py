"""A game's words, as they come and go."""
