"""Klotski screens: random layouts, in random skins, on random pages."""
