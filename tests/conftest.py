import os
import signal
import subprocess
import sys

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

# The tests already run one to a core, and more threads only get in each other's way.
os.environ.update(OPENCV_FOR_THREADS_NUM="1", OPENBLAS_NUM_THREADS="1")

# A shell starts a background job with Ctrl-C ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def cache_home(tmp_path_factory, worker_id):
    """One for all workers, so that each table is built once."""
    own = tmp_path_factory.getbasetemp()
    return (own if worker_id == "master" else own.parent) / "cache"


@pytest.fixture(autouse=True)
def private_folders(tmp_path, cache_home, monkeypatch):
    """Keeps this process and its children away from the user's profiles, tables and screen."""
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "config"))  # Windows has one for them all
    homes = {name: tmp_path / name for name in ("config", "state", "data")} | {"cache": cache_home}
    for name, home in homes.items():
        monkeypatch.setenv(f"XDG_{name.upper()}_HOME", str(home))
        monkeypatch.setattr(platformdirs, f"user_{name}_dir", lambda app, home=home, **_: str(home / app))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def cli(tmp_path):
    def run(*words, stdin=None, env=None):
        command = [sys.executable, "-m", "autoplay", *map(str, words)]
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
        done = subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=tmp_path,
            env=environment,
            timeout=600,  # only against a hang: the demo computes for half a minute, and may have little of a core
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
