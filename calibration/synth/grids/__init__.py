"""Painted grids to fill."""
