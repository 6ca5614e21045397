"""Games' looks as real pages, which Chromium draws for training and validation."""
