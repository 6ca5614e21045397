"""Pure functions on arrays. Nothing here knows a puzzle's rules or a screen."""
