"""What each file and folder in the drop-in folder is."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.registry.drop_in_imports import drop_in_folder, forget_drop_ins, import_drop_in
from luckyqt.registry.hooks import hookimpl

_LITTER = re.compile(
    r"[._#].*|.*(~|\.bak|\.md|\.sw[op])|desktop\.ini|thumbs\.db|(readme|licen[cs]e)(\.\w+)?",
    re.IGNORECASE,
)
_NOT_THE_PLUGIN = re.compile(r"tests?|test_.*|conftest\.py|pyproject\.toml|build|dist|venv")
_DEEPEST_FOLDER = 3


def drop_ins() -> Iterator[tuple[Path, Callable[[], list[object]]]]:
    """Each, with what loads it. A helper, picture or table that another one names is left out."""
    entries = _entries(drop_in_folder())
    texts = {path: _text(path) for path in entries if path.suffix.lower() in (".py", ".toml")}
    if entries:
        forget_drop_ins()
    for path in entries:
        name = re.escape(path.name.removesuffix(".py"))
        is_named = any(
            re.search(rf"(?<!\w){name}(?!\w)", text)
            for other, text in texts.items()
            if other != path
        )
        if _is_plugin(path) or not is_named:
            yield path, partial(_load, path)


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if not _LITTER.fullmatch(path.name))


def _text(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():  # Opening a pipe would wait for ever.
            return path.read_text(encoding="utf-8", errors="replace")
    return ""


def _is_plugin(path: Path) -> bool:
    if path.is_dir():
        return bool(_parts(path, _DEEPEST_FOLDER))
    return path.suffix.lower() == ".toml" or (path.suffix.lower() == ".py" and _has_hooks(path))


def _has_hooks(path: Path) -> bool:
    """By its text, so that a helper or a build script is never run as a plugin."""
    files = path.rglob("*.py") if path.is_dir() else [path]
    return any(re.search("(?i)hookimpl", _text(file)) for file in files)


def _parts(folder: Path, depth_left: int) -> list[Path]:
    """The modules and paytable files in a folder or, with none, in the folders inside it."""
    entries = [path for path in _entries(folder) if not _NOT_THE_PLUGIN.fullmatch(path.name)]
    machines = [path for path in entries if path.suffix.lower() == ".toml"]
    if (folder / "__init__.py").is_file() and _has_hooks(folder):
        return [folder, *machines]
    code = [path for path in entries if path.suffix == ".py" or (path / "__init__.py").is_file()]
    inner = (path for path in entries if path.is_dir() and depth_left)
    own = [*filter(_has_hooks, code), *machines]
    return own or [part for path in inner for part in _parts(path, depth_left - 1)]


def _load(path: Path) -> list[object]:
    parts = _parts(path, _DEEPEST_FOLDER) if path.is_dir() else [path]
    if not parts or (path.suffix.lower() not in (".py", ".toml") and not path.is_dir()):
        raise LuckyQtError(_why_it_is_not_loaded(path))
    machines = [part for part in parts if part.suffix.lower() == ".toml"]
    modules: list[object] = [import_drop_in(part) for part in parts if part not in machines]
    # Code that offers paytables has chosen which.
    if not machines or any(hasattr(module, "luckyqt_paytables") for module in modules):
        return modules
    return [*modules, SimpleNamespace(luckyqt_paytables=hookimpl(lambda: machines))]


def _why_it_is_not_loaded(path: Path) -> str:
    if path.suffix.lower() in (".7z", ".gz", ".rar", ".whl", ".zip"):
        return tr("it is an archive. Unpack it into the drop-in folder.")
    if path.is_dir():
        cause = tr("it holds no .toml paytable, and no Python with @luckyqt.hookimpl.")
    else:
        cause = tr("it is not a .toml or .py file, and none of those names it.")
    return f"{cause} " + tr("To leave it be, start its name with “_”.")
