"""The searches. `answer` is the way in; the other modules load Numba, so it imports them only to solve.

Here a tile is named by its home cell, the blank too, and a solution is a *route*: the cells that
the blank visits, its first included.
"""
