"""What each file and folder in the drop-in folder is."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from luckyqt.engine.errors import LuckyQtError
from luckyqt.formats.packs import is_machine_file
from luckyqt.formats.packs.manifest import MANIFEST, paytable_in
from luckyqt.language import tr
from luckyqt.registry.drop_in_imports import drop_in_folder, forget_drop_ins, import_drop_in
from luckyqt.registry.hooks import hookimpl
from luckyqt.storage.files import stamp

INSTALLED_SUFFIX = ".machine"
"""For the folders that `install` makes. Python cannot import a name with a dot in it."""

_LITTER = re.compile(
    r".*(~|#|\.bak|\.md|\.sw[op])|desktop\.ini|thumbs\.db|(readme|licen[cs]e)(\.txt)?",
    re.IGNORECASE,
)
_NOT_THE_PLUGIN = re.compile(r"tests?|test_.*|conftest\.py|build|dist|venv")
_A_PAYTABLES_KEY = re.compile(r"^\s*(reels\s*=|\[\[\s*rules\b)", re.MULTILINE)
_A_HOOK = re.compile("hookimpl|luckyqt_(paytables|rule_kinds|feature_kinds|cabinets)")
_DEEPEST_FOLDER = 3


def drop_ins() -> Iterator[tuple[Path, Callable[[], list[object]]]]:
    """Each, with what loads it."""
    if paths := [*drop_in_paths()]:
        forget_drop_ins()
    return ((path, partial(_load, path)) for path in paths)


def drop_in_paths() -> Iterator[Path]:
    """Files come first, so that no folder takes a name from one."""
    entries = sorted(_entries(drop_in_folder()), key=Path.is_dir)
    texts = _texts(entries)
    for path in entries:
        stands_alone = path.suffix.lower() == ".toml" or _A_HOOK.search(texts.get(path, ""))
        others = (other for other in texts if other != path)
        if stands_alone or not any(_uses(other, texts[other], path) for other in others):
            yield path


def is_installed_folder(path: Path) -> bool:
    """Whether `install` made it. It is one machine, and no code in it is ever run."""
    return path.suffix == INSTALLED_SUFFIX and bool(stamp(path / MANIFEST))


def lone_machine(path: Path) -> Path | None:
    """The paytable file or pack of a drop-in that has no code and no other machine."""
    if is_installed_folder(path):
        from luckyqt.formats.files import read_bytes

        return path / paytable_in(read_bytes(path / MANIFEST))
    if not path.is_dir():
        return path if is_machine_file(path) else None
    machines = [*filter(is_machine_file, path.rglob("*"))]
    is_lone = len(machines) == 1 and not any(path.rglob("*.[pP][yY]"))
    return machines[0] if is_lone and [*_parts(path, _DEEPEST_FOLDER)] == machines else None


def is_used_by_another(path: Path, besides: Path) -> bool:
    """Whether a drop-in file other than `besides` names or imports it."""
    texts = _texts(_entries(drop_in_folder()))
    return any(_uses(user, text, path) for user, text in texts.items() if user != besides)


def _texts(entries: list[Path]) -> dict[Path, str]:
    return {path: _text(path) for path in entries if path.suffix.lower() in (".py", ".toml")}


def _uses(user: Path, text: str, used: Path) -> bool:
    """Whether a drop-in's text imports a helper, or names a picture, a table or their folder."""
    name, module = re.escape(used.name), re.escape(used.name.removesuffix(".py"))
    is_code = user.suffix.lower() == ".py"
    # In a paytable, a folder's name alone may be only a symbol's.
    end = r"[/\\]" if used.is_dir() and not is_code else r"""["'/\\]"""
    is_imported = is_code and re.search(rf"\b(import|from)\b[\w ,.]*\b{module}\b", text)
    return bool(is_imported or re.search(rf"""["'/\\]{name}{end}""", text))


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!._]*") if not _LITTER.fullmatch(path.name))


def _text(path: Path) -> str:
    """Enough to search for ASCII, whatever the encoding."""
    with suppress(OSError):
        if path.is_file():  # Opening a pipe would wait for ever.
            return path.read_text(encoding="utf-8", errors="ignore").replace("\0", "")
    return ""


def _parts(folder: Path, depth_left: int) -> Iterator[Path]:
    """The paytable files in a folder, and its modules and packages with hooks.

    They are known by their text, so that no helper or build script is run as a plugin.
    """
    is_whole_package = bool(_A_HOOK.search(_text(folder / "__init__.py")))
    if is_whole_package:
        yield folder
    for path in _entries(folder):
        if _NOT_THE_PLUGIN.fullmatch(path.name):
            continue
        if path.is_dir() and depth_left:
            found = [*_parts(path, depth_left - 1)]
        elif path.suffix.lower() == ".toml":
            found = [path] if _A_PAYTABLES_KEY.search(_text(path).lstrip("\ufeff")) else []
        else:
            found = [path] if path.suffix == ".py" and "hookimpl" in _text(path) else []
        yield from (part for part in found if _is_machine(part) or not is_whole_package)


def _is_machine(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and not path.is_dir()


def _load(path: Path) -> list[object]:
    if (is_installed_folder(path) or not path.is_dir()) and (machine := lone_machine(path)):
        return [_offering([machine])]
    parts = [*_parts(path, _DEEPEST_FOLDER)] if path.is_dir() else [path]
    if not parts or (path.suffix.lower() != ".py" and not path.is_dir()):
        raise LuckyQtError(_why_it_is_not_loaded(path))
    machines = [*filter(_is_machine, parts)]
    modules: list[object] = [import_drop_in(part) for part in parts if part not in machines]
    # Code that offers paytables has chosen which.
    if not machines or any(hasattr(module, "luckyqt_paytables") for module in modules):
        return modules
    return [*modules, _offering(machines)]


def _offering(machines: list[Path]) -> object:
    return SimpleNamespace(luckyqt_paytables=hookimpl(lambda: machines))


def _why_it_is_not_loaded(path: Path) -> str:
    if path.suffix.lower() in (".7z", ".gz", ".rar", ".whl", ".zip"):
        return tr("it is an archive. Unpack it into the drop-in folder.")
    if path.is_dir():
        cause = tr("it holds no .toml paytable, and no Python with @luckyqt.hookimpl.")
    else:
        cause = tr("it is not a .toml or .py file, and none of those names it.")
    return f"{cause} " + tr("To leave it be, start its name with “_”.")
