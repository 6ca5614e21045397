"""The compiled searches. Importing this package loads Numba, so it is imported only to solve.

Here a tile is named by its home cell, the blank too, and a solution is a *route*: the cells that
the blank visits, its first included.
"""
