"""The searches. `answer` is the way in. They need only NumPy, which takes a whole layer of positions at a time.

Blocks of one shape are alike here, except for the target. A *place* is a number for one sort of block at one cell.
A *hop* takes a block from one place to another, by a move or by a step, whichever is to be kept few. A *key* is a
position in bits; no two positions share one. A *layer* is the positions that are first reached after so many hops.
"""
