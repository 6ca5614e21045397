"""Reading a board whose tiles are pieces of a picture.

A *piece* is what one tile shows, and its *home* the cell where it belongs. Two pieces meet at a *seam*. An
*arrangement* gives each piece a home, and is scored by its seams and, where the page shows it, by the *finished*
picture. In play, pieces are *followed* by their own pixels.
"""
