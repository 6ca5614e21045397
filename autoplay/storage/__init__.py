"""Files and pictures on disk."""
