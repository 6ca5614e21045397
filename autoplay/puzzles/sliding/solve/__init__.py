"""The searches. `answer` is the way in.

Here a tile is named by its home cell, the blank too, and a solution is a *route*: the cells that the blank visits, its
first included. The *plain* searches need only NumPy, and answer at once. The *compiled* ones are far stronger, but need
Numba and tables, so they live in a process of their own: the *engine*.
"""
