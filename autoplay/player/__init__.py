"""The mid end: it owns time, input and the verdict, for every kind and device, and names none of them.

A *session* plays level after level. In a *level*, the *course* holds the moves still to make, and *sight* the position
last confirmed on screen. Moves go out in *bursts*, at a *pace*; one has *landed* when a frame shows it. Between two
looks at the board, the *sentry* takes a quick glance before each gesture. A *cover* is whatever hides the board.
After the last move comes the *verdict*, and with it the wait for the next level's *arrival*.
"""
