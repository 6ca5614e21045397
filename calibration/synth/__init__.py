"""Seeded generators of game screens, for training and for property tests."""
