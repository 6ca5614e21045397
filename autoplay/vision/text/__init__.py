"""What a game's phrases and counters mean."""
