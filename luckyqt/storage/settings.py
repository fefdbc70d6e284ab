"""The player's settings, in one versioned JSON file."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from luckyqt.language import tr
from luckyqt.storage.files import StorageError, cannot_write, copy_aside, data_folder, replacing
from luckyqt.storage.migrations import SETTINGS_STEPS


@dataclass(frozen=True)
class Settings:
    """Each has a default, and a stored value has to be of its type."""

    muted: bool = False
    volume: int = 70
    reduced_motion: bool = False
    auto_stop: bool = False
    quick_spin: bool = False
    language: str = ""
    """Such as `de`. If empty, the system's."""
    paytable: str = ""
    """The machine to open at the start: an id, or the path of a file."""
    disabled_plugins: dict[str, str] = field(default_factory=dict)
    """Each plugin's name, with the reason unless the player disabled it."""
    frozen_machines: dict[str, str] = field(default_factory=dict)
    """Each that has not opened since it froze the window, with the day of that."""
    machine_files: dict[str, str] = field(default_factory=dict)
    """The path of each file that was opened or made, for the lobby, with its machine's name."""
    bingo_countdown: float = 30.0
    bingo_interval: float = 6.0
    bingo_most_players: int = 100
    bingo_most_cards: int = 3
    bingo_pattern: str = "line"
    """Of each stage, with commas between them."""
    bingo_balls: int = 75
    bingo_skip_unused: bool = False
    bingo_seats_per_address: int = 4
    bingo_allow_auto_mark: bool = True
    bingo_printed: dict[str, str] = field(default_factory=dict)
    """For each set of paper cards, such as `ABC234/75`, the numbers that were printed."""
    bingo_speak: bool = True
    bingo_set_code: str = ""
    bingo_name: str = ""
    bingo_address: str = ""
    bingo_cards: int = 1
    bingo_auto_mark: bool = False


@dataclass
class SettingsFile:
    """The current settings. Unless `saving`, changes last for this run only."""

    saving: bool = True
    path: Path | None = field(default_factory=lambda: data_folder() / "settings.json")
    """With None, they start from the defaults and nothing is read or written."""
    notice: str = field(default="", init=False)
    """What the player should be told about the reading of the file."""

    def __post_init__(self) -> None:
        defaults = vars(Settings())
        _, stored = self._read()
        known = {key: stored[key] for key in defaults if key in stored}
        self.current = Settings(**{k: v for k, v in known.items() if _alike(v, defaults[k])})
        if unusable := [key for key, value in known.items() if not _alike(value, defaults[key])]:
            self.notice = tr(
                "These settings in {path} have the wrong type, so their defaults apply: {keys}.",
                path=self.path,
                keys=", ".join(unusable),
            )

    def change(self, **changes: Any) -> None:
        """Apply the changes, then store them alone, so that another copy's are kept."""
        self.current = replace(self.current, **changes)
        version, stored = self._read()
        if not (self.saving and self.path):
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(self.path, error) from error
        if 0 < version < len(SETTINGS_STEPS):
            copy_aside(self.path, f"version-{version}")
        with replacing(self.path) as scratch:
            text = json.dumps({**stored, "version": len(SETTINGS_STEPS), **changes}, indent=2)
            scratch.write_text(text, encoding="utf-8")

    def machine_files(self) -> dict[str, str]:
        """As they are stored now, since the Studio or another copy may have added some."""
        stored = self._read()[1].get("machine_files") if self.saving else None
        return dict(
            stored if stored is not None and _alike(stored, {}) else self.current.machine_files
        )

    def _read(self) -> tuple[int, dict[str, Any]]:
        """The file's version, or 0 with no file, and its keys as today's version has them.

        An older file is upgraded here in memory. It changes on the disk only with a setting.
        """
        if self.path is None:
            return 0, {}
        try:
            stored = json.loads(self.path.read_bytes())
            version = int(max(stored.get("version", 1), 1))
        except (FileNotFoundError, NotADirectoryError):
            return 0, {}
        except OSError as error:
            self._stop_saving(error.strerror)
            return 0, {}
        except (ValueError, AttributeError, TypeError, RecursionError, OverflowError):
            self._handle_damage(self.path)
            return 0, {}
        if version > len(SETTINGS_STEPS):
            self.saving = False
            self.notice = tr(
                "Settings will not be saved to {path}, as it is from a newer LuckyQt.",
                path=self.path,
            )
        for step in SETTINGS_STEPS[version:]:
            stored = step(stored)
        return version, stored

    def _stop_saving(self, cause: object) -> None:
        self.saving = False
        self.notice = tr(
            "Settings will not be saved to {path}: {cause}.", path=self.path, cause=cause
        )

    def _handle_damage(self, path: Path) -> None:
        if not self.saving:
            return
        try:
            kept = copy_aside(path, "damaged")
            path.unlink()
        except (OSError, StorageError) as error:
            self._stop_saving(error)
        else:
            self.notice = tr("The settings file was damaged. It is kept as {kept}.", kept=kept)


def _alike(value: object, default: object) -> bool:
    """Whether a stored value has the type of its default."""
    if isinstance(default, dict):
        return isinstance(value, dict) and all(isinstance(item, str) for item in value.values())
    return type(value) is type(default) or (type(value), type(default)) == (int, float)
