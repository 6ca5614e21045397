"""Sliding tiles: the 15-puzzle at any size."""
