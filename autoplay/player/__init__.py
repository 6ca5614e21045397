"""The mid end: it owns time, input and the verdict, for every kind and device, and names none of them.

A *session* plays level after level. In a level, the *plan* holds the moves still to make, and the *tracker* the
position last confirmed on screen. Moves go out in *bursts*, at a *pace*; one has *landed* when a frame shows it.
A *cover* is whatever hides the board. After the last move a *witness* gathers the *evidence* for a *verdict*, while
the next level is awaited. The *navigator* presses what brings that level.
"""
