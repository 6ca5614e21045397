"""The ways in which games take a path through cells."""

from autoplay.puzzles.board import Control

CONTROLS = (Control("drag"),)
