import shutil
import subprocess

import pytest
from openpyxl import load_workbook

from helpers.par_games import NAMES, WEIGHTED, game
from luckyqt import load_paytable
from luckyqt.odds.analysis import analyse
from luckyqt.reports.par_sheet import write_par_sheet

FIRST_ROW = 5


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbooks")
    for name in NAMES:
        write_par_sheet(*game(name), folder / f"{name}.xlsx")
    return folder


@pytest.fixture(scope="module")
def recalculated(written, tmp_path_factory):
    """Saved by openpyxl, a workbook has no results left, so LibreOffice has to find them all."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice (soffice) is not installed")
    folder = tmp_path_factory.mktemp("libre")
    for name in NAMES:
        load_workbook(written / f"{name}.xlsx").save(folder / f"{name}.xlsx")
    book = load_workbook(written / "weighted.xlsx")
    (pay,) = (cell for cell in book["Pays"]["D"] if cell.value == 10)
    pay.value = 13
    book.save(folder / "edited.xlsx")
    assert figure(folder / "edited.xlsx", "Return to player") is None
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "xlsx", "--outdir", folder / "out", *folder.glob("*.xlsx")]
    subprocess.run(command, check=True, capture_output=True)
    return folder / "out"


def figure(path, name):
    return {row[0]: row[1] for row in load_workbook(path, data_only=True)["Summary"].values}[name]


def rows(sheet):
    return [*sheet.iter_rows(min_row=FIRST_ROW, values_only=True)]


@pytest.mark.parametrize("name", NAMES)
def test_libreoffice_finds_what_the_engine_did(written, recalculated, name):
    file, rtp = f"{name}.xlsx", float(game(name)[1].rtp)
    assert figure(recalculated / file, "Return to player") == pytest.approx(rtp, rel=1e-9)
    formulas = load_workbook(written / file)
    stored, found = (load_workbook(at / file, data_only=True) for at in (written, recalculated))
    places = [
        (sheet.title, cell.coordinate)
        for sheet in formulas
        for row in sheet
        for cell in row
        if cell.data_type == "f"
    ]
    assert ("Summary", "B5") in places and len(places) > 30
    assert {(sheet, cell): found[sheet][cell].value for sheet, cell in places} == pytest.approx(
        {(sheet, cell): stored[sheet][cell].value for sheet, cell in places}, rel=1e-9
    )


def test_a_changed_pay_changes_the_return_as_it_does_in_the_engine(recalculated, toml):
    expected = float(analyse(load_paytable(toml(WEIGHTED.replace("3 = 10", "3 = 13")))).rtp)
    assert expected > float(game("weighted")[1].rtp) + 0.01
    assert figure(recalculated / "edited.xlsx", "Return to player") == pytest.approx(expected)


@pytest.mark.parametrize("name", ["weighted", "capped"])
def test_the_game_can_be_rebuilt_from_the_workbook_alone(written, name):
    book = load_workbook(written / f"{name}.xlsx")

    def strips(sheet):
        return book[sheet]["A2"].value.splitlines()[1:] if sheet in book else []

    paylines = [
        [row for row in line[1:] if isinstance(row, int)] for line in rows(book["Paylines"])
    ]
    lines = ["format = 2", f"paylines = {[*filter(None, paylines)]}", *strips("Strips")]
    for part, line in rows(book["Rules and features"]):
        if part == "free_spins":
            lines += ["[free_spins]", *strips("Free-spin strips")]
        elif part and part != "Machine":
            is_rule = part.endswith(("lines", "scatter", "patterns"))
            lines.append("[[rules]]" if is_rule else "[[features]]")
        lines.append(line)
    (written / "rebuilt.toml").write_text("\n".join(lines), encoding="utf-8")
    rebuilt = load_paytable(written / "rebuilt.toml").fingerprint
    assert rebuilt == figure(written / f"{name}.xlsx", "Fingerprint") == game(name)[0].fingerprint
