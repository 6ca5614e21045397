"""The searches that need Numba. Only the engine's process imports them."""
