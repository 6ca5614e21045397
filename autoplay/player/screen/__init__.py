"""Seeing: where the board is, what it shows, what hides it, and when another comes."""
