"""Keys by their names, which are pyautogui's as on the other desktops, as X keysyms."""

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg

_NAMED = {
    "backspace": 0xFF08,
    "tab": 0xFF09,
    "enter": 0xFF0D,
    "return": 0xFF0D,
    "esc": 0xFF1B,
    "escape": 0xFF1B,
    "space": 0x20,
    "home": 0xFF50,
    "left": 0xFF51,
    "up": 0xFF52,
    "right": 0xFF53,
    "down": 0xFF54,
    "pageup": 0xFF55,
    "pgup": 0xFF55,
    "pagedown": 0xFF56,
    "pgdn": 0xFF56,
    "end": 0xFF57,
    "insert": 0xFF63,
    "delete": 0xFFFF,
    "del": 0xFFFF,
    "shift": 0xFFE1,
    "ctrl": 0xFFE3,
    "alt": 0xFFE9,
}
_KEYSYMS = (
    _NAMED
    | {f"f{number}": 0xFFBD + number for number in range(1, 25)}
    | {f"num{digit}": 0xFFB0 + digit for digit in range(10)}
    | {chr(code): code for code in range(0x20, 0x7F)}
)


def keysyms(chord: str) -> list[int]:
    names = [chord] if chord == "+" else chord.lower().split("+")
    if unknown := [name for name in names if name not in _KEYSYMS]:
        raise BadInput(
            msg("there is no key named {key!r}; try enter, space, right, f5, a letter or ctrl+r", key=unknown[0])
        )
    return [_KEYSYMS[name] for name in names]
