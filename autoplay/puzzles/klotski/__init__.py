"""Klotski: blocks in a box, one of which must be brought to the exit."""
