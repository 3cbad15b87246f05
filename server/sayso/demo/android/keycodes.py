"""Android's key codes, named without `KEYCODE_`."""

import string

_FROM_ZERO = f"""
    UNKNOWN SOFT_LEFT SOFT_RIGHT HOME BACK CALL ENDCALL {" ".join(string.digits)} STAR POUND
    DPAD_UP DPAD_DOWN DPAD_LEFT DPAD_RIGHT DPAD_CENTER VOLUME_UP VOLUME_DOWN POWER CAMERA CLEAR
    {" ".join(string.ascii_uppercase)} COMMA PERIOD ALT_LEFT ALT_RIGHT SHIFT_LEFT SHIFT_RIGHT TAB
    SPACE SYM EXPLORER ENVELOPE ENTER DEL GRAVE MINUS EQUALS LEFT_BRACKET RIGHT_BRACKET BACKSLASH
    SEMICOLON APOSTROPHE SLASH AT NUM HEADSETHOOK FOCUS PLUS MENU NOTIFICATION SEARCH
    MEDIA_PLAY_PAUSE MEDIA_STOP MEDIA_NEXT MEDIA_PREVIOUS MEDIA_REWIND MEDIA_FAST_FORWARD MUTE
    PAGE_UP PAGE_DOWN
"""
_NAMES = dict(enumerate(_FROM_ZERO.split())) | {
    111: "ESCAPE",
    112: "FORWARD_DEL",
    113: "CTRL_LEFT",
    114: "CTRL_RIGHT",
    122: "MOVE_HOME",
    123: "MOVE_END",
    160: "NUMPAD_ENTER",
    164: "VOLUME_MUTE",
    187: "APP_SWITCH",
    223: "SLEEP",
    224: "WAKEUP",
    277: "CUT",
    278: "COPY",
    279: "PASTE",
}
_BY_ARGUMENT = {
    **{prefix + name: name for name in _NAMES.values() for prefix in ("", "KEYCODE_")},
    **{str(code): name for code, name in _NAMES.items()},  # "4" is Back, not the digit.
}

CHARACTERS = {
    **{character.upper(): character for character in string.ascii_lowercase + string.digits},
    "SPACE": " ",
    "COMMA": ",",
    "PERIOD": ".",
    "MINUS": "-",
    "EQUALS": "=",
    "SLASH": "/",
    "AT": "@",
    "PLUS": "+",
    "STAR": "*",
    "POUND": "#",
    "SEMICOLON": ";",
    "APOSTROPHE": "'",
    "GRAVE": "`",
    "LEFT_BRACKET": "[",
    "RIGHT_BRACKET": "]",
    "BACKSLASH": "\\",
}


def key_name(argument: str) -> str:
    """The key for a name or a number. As on Android, anything else is the key UNKNOWN."""
    return _BY_ARGUMENT.get(argument, "UNKNOWN")
