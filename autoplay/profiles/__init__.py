"""What is remembered of a game, and how a game is recognised."""

from autoplay.profiles.model import Button, Profile, action
from autoplay.profiles.recognise import choose, fitting, note_colours
from autoplay.profiles.store import files_of, folder, forget, home, is_shipped, load, locate, path_for, paths, save
from autoplay.profiles.titles import pattern

__all__ = [
    "Button",
    "Profile",
    "action",
    "choose",
    "files_of",
    "fitting",
    "folder",
    "forget",
    "home",
    "is_shipped",
    "load",
    "locate",
    "note_colours",
    "path_for",
    "paths",
    "pattern",
    "save",
]
