"""Which key a press stands for, on a layout that lacks the Latin letters or plain digits."""

import sys
import unicodedata

from PySide6.QtGui import QKeyEvent

_SYSTEM = sys.platform
# What a US keyboard has at each code. Windows gives a PC's scan codes, X11 and Wayland add 8 to
# them, and macOS numbers the keys in its own way.
_PC_RUNS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./", 57: " "}
_MAC_RUNS = {0: "ASDFHGZXCV", 11: "BQWERYT123465=97-80]OU[IP", 37: "LJ'K;\\,/NM.", 49: " `"}
_FIRST_AFTER_LATIN = 0x370


def meant_key(event: QKeyEvent) -> int:
    """The key's own character, or that of its place in the number row or for another script."""
    key, place = event.key(), _place(event)
    if not place or key > sys.maxunicode:  # Past Unicode are Qt's names, such as Esc.
        return key
    own = chr(key)
    if place == " ":  # Khmer types another kind of space there.
        return ord(place)
    if place.isdigit():
        return key if own.isascii() and own.isalnum() else ord(place)
    return ord(place) if _is_of_another_script(own) else key


def _place(event: QKeyEvent) -> str:
    if _SYSTEM == "darwin":
        runs, code = _MAC_RUNS, event.nativeVirtualKey()
    else:
        runs, code = _PC_RUNS, event.nativeScanCode() - (0 if _SYSTEM == "win32" else 8)
    places = {first + n: key for first, run in runs.items() for n, key in enumerate(run)}
    return places.get(code, "")


def _is_of_another_script(character: str) -> bool:
    # Marks count, as the vowels of Hindi and Thai have keys of their own.
    is_letter = unicodedata.category(character)[0] in "LM"
    is_latin = ord(character) < _FIRST_AFTER_LATIN or "LATIN" in unicodedata.name(character, "")
    return is_letter and not is_latin
