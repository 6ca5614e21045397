"""Advising a person who plays. No input is ever sent.

`watch` sees which level is on screen, and its `track` the positions that a frame may show. `routes` keeps the way on
from each position. `decide` turns both into advice; it is pure. `adviser` is the loop.
"""
