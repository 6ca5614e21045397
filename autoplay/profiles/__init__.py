"""What is remembered of a game, and how a game is recognised."""

from autoplay.profiles.model import Button, Profile, action
from autoplay.profiles.store import folder, home, load, locate, path_for, pattern, save

__all__ = ["Button", "Profile", "action", "folder", "home", "load", "locate", "path_for", "pattern", "save"]
