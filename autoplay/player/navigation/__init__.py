"""Between two levels: the wait for the next, and the presses that bring it."""
