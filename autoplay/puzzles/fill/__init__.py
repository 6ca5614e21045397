"""Fill every cell: one path through all the cells of a grid (一笔画完, 最强连一连, Zip)."""
