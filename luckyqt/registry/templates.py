"""The machines to start a new one from, and the bundled pictures that they and users draw on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import tomli

from luckyqt._resources import RESOURCES
from luckyqt.language import tr
from luckyqt.registry.discovery import bundled_folders
from luckyqt.storage.files import StorageError, cannot_write, replacing


@dataclass(frozen=True)
class Template:
    file: Path
    art_of: str
    """The bundled machine whose pictures it names."""
    _words: Callable[[], tuple[str, str]]

    @property
    def title(self) -> str:
        return self._words()[0]

    @property
    def blurb(self) -> str:
        return self._words()[1]

    def pictures(self) -> dict[str, Path]:
        """For each path that the file names, the bundled picture."""
        art = {path.name: path for path in bundled_pictures()[self.art_of]}
        return {image: art[Path(image).name] for image in _name_and_images(self.file)[1]}


_FOLDER = RESOURCES / "templates" / "machines"
TEMPLATES = (
    Template(
        _FOLDER / "three-reels.toml",
        "Lucky Sevens",
        lambda: (
            tr("Three reels"),
            tr("One line and 1,000 outcomes, few enough to check by hand."),
        ),
    ),
    Template(
        _FOLDER / "lines.toml",
        "Copper Canyon",
        lambda: (tr("Lines"), tr("Five reels and ten paylines, with a wild and free spins.")),
    ),
    Template(
        _FOLDER / "ways.toml",
        "Alchemist’s Book",
        lambda: (tr("Ways"), tr("243 ways to win and no lines, with a wild and free spins.")),
    ),
    Template(
        _FOLDER / "clusters.toml",
        "Fortune Wheel",
        lambda: (tr("Clusters"), tr("A grid where groups pay and tumble, and multipliers climb.")),
    ),
)


def copy_template(template: Template, folder: Path) -> Path:
    """Write the paytable and its pictures, and return the paytable. No file is overwritten."""
    paytable = folder / template.file.name
    sources = {folder / image: source for image, source in template.pictures().items()}
    # The paytable comes last, so that it is never there without its pictures.
    contents = {
        to: source.read_bytes() for to, source in [*sources.items(), (paytable, template.file)]
    }
    try:
        for path, data in contents.items():
            if path.exists() and path.read_bytes() != data:
                raise StorageError(tr("{path} already exists, and is left as it is.", path=path))
        for path, data in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch:
                scratch.write_bytes(data)
    except OSError as error:
        raise cannot_write(folder, error) from error
    return paytable


def bundled_pictures() -> dict[str, list[Path]]:
    """The pictures of each bundled machine's symbols, by its name. No machine is loaded."""
    pictures = {}
    for file in (file for folder in bundled_folders() for file in folder.glob("*.toml")):
        name, images = _name_and_images(file)
        # An edition, named after a colon, has the art of its machine.
        pictures[name.partition(":")[0]] = [file.parent / image for image in images]
    return dict(sorted(pictures.items()))


def _name_and_images(file: Path) -> tuple[str, list[str]]:
    keys = tomli.loads(file.read_text(encoding="utf-8"))
    images = (symbol["image"] for symbol in keys["symbols"].values() if "image" in symbol)
    return keys["name"], list(dict.fromkeys(images))
