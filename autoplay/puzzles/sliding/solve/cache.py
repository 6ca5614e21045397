"""What the engine keeps on disk between runs."""

from pathlib import Path

import platformdirs

from autoplay.puzzles.sliding.solve.problem import Layout
from autoplay.storage import files

# Groups of home cells for the two layouts whose tables are worth a file: 34 MB and 39 MB.
STORED = {
    Layout(4, 4, 15): [[0, 1, 2, 3, 6, 7], [4, 5, 8, 9, 12, 13], [10, 11, 14]],
    Layout(5, 5, 24): [[0, 1, 2, 3, 4], [5, 6, 10, 11, 12], [7, 8, 9, 13, 14], [15, 16, 17, 20, 21], [18, 19, 22, 23]],
}


def folder() -> Path:
    return Path(platformdirs.user_cache_dir("autoplay", appauthor=False))


def table_file(layout: Layout) -> Path:
    return folder() / f"patterns-{layout.rows}x{layout.cols}.bin"


def compiled_mark() -> Path:
    """An empty file, there once the searches are compiled: asking Numba itself would take most of a second."""
    return folder() / "compiled"


def is_compiled() -> bool:
    return files.exists(compiled_mark())


def has_tables(layout: Layout) -> bool:
    """Or needs none from disk. The engine checks that they are sound."""
    return layout not in STORED or files.exists(table_file(layout))
