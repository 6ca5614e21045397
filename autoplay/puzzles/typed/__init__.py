"""What all typed puzzles share. Each word is used, or is known to be harmless, or is refused with its line.

A *document* is a text cut into statements. A *statement* is a line, a part of one with a label of its own, or a key
of some JSON or code with its value. A *row* is a statement cut into cells, and a *section* is the rows of one grid.
"""
