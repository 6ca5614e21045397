"""Reading a grid to fill.

A *lattice* is a part of the frame that repeats at one pitch. A *survey* says which of its places are on the board, and
where walls stand. Places that are drawn alike share a *look*, and an *account* gives each look a meaning. An account's
*cost* is how unlikely it is, in natural logarithms; the *margin* is the cost of the next best, less that of the best.
"""
