"""The one play loop, for every kind: wait, read, solve, act, check, next level."""
