"""Keeping a browser of ours from contacting its makers. What the game's page loads is left alone.

Playwright turns most of such traffic off. The rest is turned off here, by a setting where there is one.
"""

import json
from pathlib import Path
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.storage import files

# The browser counts this port as unsafe, so a request for it fails before any socket is opened, proxy or not.
_NOWHERE = "https://127.0.0.1:1/"
# These services have no switch that stops them, but each can be given another address.
_SERVICES = (
    "--component-updater=url-source",
    "--gaia-url",  # asks which accounts are signed in
    "--autofill-server-url",  # is told of each form on the page
    "--google-base-url",
    "--gcm-checkin-url",
    "--gcm-registration-url",
    "--gcm-mcs-endpoint",
    "--variations-server-url",
    "--variations-insecure-server-url",
)
_EDGE_HOSTS = ("edge.microsoft.com", "*.smartscreen.microsoft.com", "*.edge.skype.com", "*.events.data.microsoft.com")
_SETTINGS: dict[str, dict[str, Any]] = {
    "Local State": {
        "network_time.network_time_queries_enabled": False,
        "component_updates.component_updates_enabled": False,
        "dns_over_https.mode": "off",  # or it probes a public resolver
    },
    "Default/Preferences": {
        "net.network_prediction_options": 2,  # never look up or connect to a link that nobody has followed
        "alternate_error_pages.enabled": False,  # after a failed load it probes Google's hosts
        "safebrowsing.enabled": False,
        "search.suggest_enabled": False,
        "translate.enabled": False,
        "browser.enable_spellchecking": False,  # it would fetch a dictionary
        "spellcheck.dictionaries": [],
        "spellcheck.dictionary": "",
        "credentials_enable_service": False,
        "profile.password_manager_leak_detection": False,
    },
}


def flags(program: str) -> list[str]:
    """`program` is the browser's path, or Playwright's name for it."""
    found = ["--disable-domain-reliability", "--no-pings", *(f"{service}={_NOWHERE}" for service in _SERVICES)]
    if "edge" in Path(program).name.lower():  # its own services heed none of Chromium's switches
        found.append("--host-resolver-rules=" + ", ".join(f"MAP {host} ~NOTFOUND" for host in _EDGE_HOSTS))
    return found


def _stored(path: Path) -> dict[str, Any]:
    """The browser too starts afresh where its file is missing or damaged."""
    try:
        settings = json.loads(files.read(path))
    except (BadInput, ValueError):
        return {}
    return settings if isinstance(settings, dict) else {}


def _set(settings: dict[str, Any], dotted_name: str, value: Any) -> None:
    *groups, name = dotted_name.split(".")
    for group in groups:
        if not isinstance(settings.get(group), dict):
            settings[group] = {}
        settings = settings[group]
    settings[name] = value


def write_settings(folder: Path) -> None:
    """Into the folder of a browser that is about to start. Its other settings stay."""
    for name, wanted in _SETTINGS.items():
        settings = _stored(folder / name)
        for dotted_name, value in wanted.items():
            _set(settings, dotted_name, value)
        files.write(folder / name, json.dumps(settings).encode(), private=True)
