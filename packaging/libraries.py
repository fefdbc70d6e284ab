"""Which of the native files that PyInstaller finds are kept."""

import re
import sys
from fnmatch import fnmatch
from pathlib import PurePath

from layout import STAGE
from modules import QT_MODULES

# PyInstaller's record of a file: its place in the app, its source and its kind.
Entry = tuple[str, str, str]

# What the Python modules and the platform plugins link to.
_QT_LIBRARIES = {
    *QT_MODULES,
    *("Concurrent", "DBus", "OpenGL", "XcbQpa"),
    *("WaylandClient", "WaylandEglClientHwIntegration", "WlShellIntegration"),
}
_QT_LIBRARY = re.compile(r"(?:lib)?Qt6?([A-Z3]\w+)")

_QT_PLUGINS = {
    "iconengines": ["*svg*"],
    "imageformats": ["*qgif*", "*qico*", "*qjpeg*", "*qsvg*", "*qwebp*"],
    "multimedia": ["*windows*", "*darwin*"],
    "platforminputcontexts": ["*compose*", "*ibus*"],
    "platforms": ["*xcb*", "*wayland*", "*offscreen*", "*qwindows*", "*cocoa*"],
    "platformthemes": ["*xdgdesktopportal*"],
    "styles": ["*"],
    "texttospeech": ["*speechd*", "*sapi*", "*winrt*", "*darwin*", "*macos*"],
    "wayland-decoration-client": ["*"],
    "wayland-shell-integration": ["*xdg-shell*"],
}

# Qt plays WAV files without FFmpeg, and widgets draw without OpenGL.
_UNUSED = re.compile(r"(lib)?(avcodec|avformat|avutil|swresample|swscale|opengl32sw)\b")

# Linux has the rest itself, and its own copies match its drivers, fonts and sound server. These
# are the ones that are often missing, or that go by another name on another distribution.
_CARRIED_ON_LINUX = re.compile(
    r"lib(python|bz2|crypto|ffi|lzma|mpdec|sqlite3|ssl"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util))[\d.]"
)


def is_wanted(entry: Entry) -> bool:
    path = PurePath(entry[0])
    if is_from_linux(entry):
        return bool(_CARRIED_ON_LINUX.match(path.name))
    if path.parts[:2] == ("babel", "locale-data"):
        # All of them would add 35 MB. Any other language gets English numbers.
        return path.stem in {"root", "en", *_languages()}
    if path.parts[0] != "PySide6" and len(path.parts) > 1:
        return True
    if "plugins" in path.parts:
        return any(fnmatch(path.name, name) for name in _QT_PLUGINS.get(path.parent.name, ()))
    if "translations" in path.parts:
        return path.stem in {f"qtbase_{language}" for language in _languages()}
    libraries = {match[1] for part in path.parts if (match := _QT_LIBRARY.match(part))}
    return libraries <= _QT_LIBRARIES and not _UNUSED.match(path.name)


def _languages() -> set[str]:
    """Those that LuckyQt has a catalogue for, with and without their countries."""
    shipped = {folder.name for folder in STAGE.glob("luckyqt_resources/translations/*/")}
    return shipped | {name.partition("_")[0] for name in shipped}


def is_from_linux(entry: Entry) -> bool:
    """A wheel's libraries keep their folders, so one at the top is the system's."""
    place, _, kind = entry
    return sys.platform == "linux" and kind == "BINARY" and "/" not in place
