"""One stroke: trace every line without lifting."""
