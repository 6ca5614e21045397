"""Who runs which test, and when.

A live test spends much of its time waiting, and must be quick when it does not. So the live tests start first, in two
lanes, and the other tests use what they leave of the cores.
"""

import os
import sys

import pytest
from xdist.scheduler import LoadFileScheduling

LIVE = "tests/live/"
# About half of the live tests' time. The rest are in the other lane.
SECOND_LANE = tuple(LIVE + name for name in ("test_android.py", "test_network.py", "test_tab.py", "page/", "wayland/"))
# Simulated play is next: it takes longest, and no real clock times it out while it gives way.
FIRST = (SECOND_LANE, LIVE, "tests/player/")
NICENESS = 15  # not the most, so that a search which compiles in the background still gives way


class Lanes(LoadFileScheduling):
    def _split_scope(self, nodeid):
        if nodeid.startswith(LIVE):
            return "second lane" if nodeid.startswith(SECOND_LANE) else "first lane"
        return super()._split_scope(nodeid)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    return (yield) + 1  # or a core would be idle whenever a test waits


def pytest_xdist_make_scheduler(config, log):
    return Lanes(config, log) if config.option.dist == "loadfile" else None


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in FIRST])


def pytest_runtest_setup(item):
    """There is no way back up, but no worker gets a live test after another kind."""
    is_a_worker = hasattr(item.config, "workerinput")
    has_live_tests = item.session.items[0].nodeid.startswith(LIVE)
    if is_a_worker and has_live_tests and not item.nodeid.startswith(LIVE) and sys.platform == "linux":
        os.nice(max(0, NICENESS - os.nice(0)))
