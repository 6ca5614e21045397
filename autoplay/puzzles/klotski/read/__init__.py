"""Reading a box of blocks.

A *grid* is where the cells lie in a frame, and a *seam* is the line between two cells. One network finds grids, a
second scores each cell and seam of one, and a third sees the exit. A *tiling* is a way to fill the box with blocks and
empty cells; its *cost* is how much less likely than the scores' own best guesses it is, in natural logarithms. The
*margin* is the cost of the next best tiling, less that of the best.
"""
