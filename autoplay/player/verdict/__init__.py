"""Whether the last move won the level: `evidence` turns frames into facts, and `decide` facts into a verdict."""
