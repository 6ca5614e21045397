"""Reading a grid to fill."""
