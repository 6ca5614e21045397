"""The kinds of puzzle. They answer questions, and never touch a clock or a device.

A *frame* is a picture of the game's window. A *reading* is the puzzle found in one, with its place.
A *board* is one level as it lies on the screen, and a *position* is a state of it. A *move* leads from one position
to the next. A *control* is a way in which games take moves, and turns a move into *gestures*.
A *look* is what `calibrate` stores to make a skin readable.
"""
