"""The Studio's table of actions."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from luckyqt.language import tr
from luckyqt.ui.studio.editor import page_entries
from luckyqt.ui.studio.tools import Tools
from luckyqt.widgets.actions import Action


class Studio(Protocol):
    tools: Tools | None
    """None until a machine is open."""

    def start_anew(self) -> None: ...
    def choose_file(self) -> None: ...
    def choose_table(self) -> None: ...
    def show_keys(self) -> None: ...
    def close(self) -> bool: ...


def studio_actions(studio: Studio) -> list[Action]:
    def with_a_draft(
        id: str,
        title: str | Callable[[], str],
        run: Callable[[Tools], object],
        keys: list[str],
        menu: list[str],
        starts_group: bool = False,
        enabled: Callable[[Tools], object] = bool,
    ) -> Action:
        def is_enabled() -> bool:
            return bool(studio.tools and enabled(studio.tools))

        return Action(
            id,
            title,
            lambda: studio.tools and run(studio.tools),
            keys,
            is_enabled,
            menu,
            starts_group,
        )

    def undo_title() -> str:
        step = studio.tools.history.undoText() if studio.tools else ""
        return tr("&Undo {step}", step=step).strip()

    def redo_title() -> str:
        step = studio.tools.history.redoText() if studio.tools else ""
        return tr("&Redo {step}", step=step).strip()

    file, edit, machine, view = [tr("&File")], [tr("&Edit")], [tr("&Machine")], [tr("&View")]
    return [
        Action("new", tr("&New…"), studio.start_anew, ["Ctrl+N"], menu=file),
        Action("open", tr("&Open…"), studio.choose_file, ["Ctrl+O"], menu=file),
        with_a_draft("save", tr("&Save"), lambda t: t.filing.save(), ["Ctrl+S"], file, True),
        with_a_draft(
            "save_as", tr("Save &As…"), lambda t: t.filing.save_as(), ["Ctrl+Shift+S"], file
        ),
        Action(
            "import",
            tr("&Import from a Table…"),
            studio.choose_table,
            ["Ctrl+I"],
            menu=file,
            starts_group=True,
        ),
        with_a_draft("export", tr("&Export to Share…"), Tools.export, ["Ctrl+E"], file),
        with_a_draft(
            "par_sheet", tr("Export &PAR Sheet…"), Tools.export_par_sheet, ["Ctrl+P"], file
        ),
        Action("close", tr("&Close"), studio.close, ["Ctrl+W"], menu=file, starts_group=True),
        with_a_draft(
            "undo",
            undo_title,
            lambda t: t.history.undo(),
            ["Ctrl+Z"],
            edit,
            enabled=lambda t: t.history.canUndo(),
        ),
        with_a_draft(
            "redo",
            redo_title,
            lambda t: t.history.redo(),
            ["Ctrl+Shift+Z", "Ctrl+Y"],
            edit,
            enabled=lambda t: t.history.canRedo(),
        ),
        with_a_draft(
            "problem", tr("Next &Problem"), lambda t: t.editor.next_problem(), ["F8"], edit, True
        ),
        with_a_draft("try", tr("&Try It"), Tools.try_it, ["F5", "Ctrl+R"], machine),
        with_a_draft("tune", tr("T&une…"), Tools.tune, ["Ctrl+T"], machine),
        *(
            with_a_draft(
                f"page_{row + 1}", entry.title, partial(_turn, row), [f"Ctrl+{row + 1}"], view
            )
            for row, entry in enumerate(page_entries())
        ),
        Action("keys", tr("&Keys"), studio.show_keys, ["F1"], menu=[tr("&Help")]),
        Action("cell", tr("Type in the cell, or put in the chosen symbol"), None, ["Enter"]),
        Action("clipboard", tr("Copy, cut and paste cells"), None, ["Ctrl+C", "Ctrl+X", "Ctrl+V"]),
        Action("stops", tr("Insert and delete stops"), None, ["Ins", "Del"]),
        Action("move", tr("Move stops"), None, ["Alt+Up", "Alt+Down"]),
        Action(
            "line",
            tr("Pick a reel, and move the payline on it"),
            None,
            ["Left", "Right", "Up", "Down"],
        ),
        Action("step", tr("Raise and lower the number in a field"), None, ["Up", "Down"]),
    ]


def _turn(row: int, tools: Tools) -> None:
    tools.editor.turn_to(row)
