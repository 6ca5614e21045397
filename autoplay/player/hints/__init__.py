"""Advising a person who plays. No input is ever sent.

`watch` sees: it turns frames into the positions that they may show. `routes` keeps the way on from each position.
`decide` turns both into advice; it is pure. `adviser` is the loop, and the only part that tells the listeners.
"""
