import json
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from luckyqt import LineRule, Pay, Paytable, Reel
from luckyqt.engine.errors import LuckyQtError
from luckyqt.odds.analysis import analyse
from luckyqt.odds.figures import Figure, TopWin
from luckyqt.registry import Registry
from luckyqt.reports import odds_plots
from luckyqt.reports.par_sheet import write_par_sheet
from luckyqt.reports.sections import par_tables
from luckyqt.storage.settings import SettingsFile

AWKWARD = "=1+1<script>\x07"
RICH = "<r><t>rich</t></r>"
OWN_FORMULA = r"=(SUM|'[\w -]+'!|\$?[A-Z]\$?\d+|[+*/:()])+"


class Awkward(LineRule):
    def pay(self, line):
        return Pay(2, AWKWARD) if set(line) == {"a"} else 0


@pytest.fixture
def sevens():
    paytable = Registry(SettingsFile(saving=False), 1, True).load("lucky-sevens").paytable
    return paytable, analyse(paytable)


def summary(paytable, odds):
    return {name: str(value) for name, value in par_tables(paytable, odds)[0].rows}


def values(sheet):
    return {row[0]: row[1:] for row in sheet.values}


def test_the_summary_has_the_return_as_a_fraction_and_a_percentage(sevens):
    shown = summary(*sevens)
    assert shown["Return as an exact fraction"] == "119/72"
    assert shown["Return to player"] == "165.2778%"
    (bands,) = (table for table in par_tables(*sevens) if table.title.startswith("95% range"))
    assert all("≈" in str(row[1]) for row in bands.rows)


def test_an_estimate_has_its_interval_and_no_fraction(sevens, tmp_path):
    paytable, odds = sevens[0], replace(sevens[1], rtp=Figure(0.95, (0.94, 0.96)))
    shown = summary(paytable, odds)
    assert shown["Return to player"] == "≈ 95.0000% (94.0000% to 96.0000%)"
    assert "Return as an exact fraction" not in shown
    write_par_sheet(paytable, odds, tmp_path / "par.xlsx")
    cells = values(load_workbook(tmp_path / "par.xlsx", data_only=True)["Summary"])
    assert cells["Return to player"] == (0.95, "94.0000% to 96.0000%")


def test_the_bars_add_up_to_the_return_and_the_players_line_ends_on_the_chart(sevens):
    (bars,) = odds_plots.win_size_plot(*sevens).series
    assert sum(bars.values) == pytest.approx(119 / 72)
    curve = odds_plots.band_curve(sevens[1], (1, 3, 1_000))
    plot = odds_plots.band_plot(sevens[1].rtp, curve, 3, [0, 60, 40])
    assert all(0 <= place <= 1 for place in plot.shape(plot.series[-1])[-1])


def test_json_extends_the_summary(sevens, tmp_path):
    write_par_sheet(*sevens, tmp_path / "par.JSON")
    sheet = json.loads((tmp_path / "par.JSON").read_text())
    # This key was in the sheet before it was in the summary, and keeps its shape.
    sheet["trigger_chance"] = sheet["trigger_chance"]["value"]
    assert sheet.items() >= {"format": 1, **sevens[1].summary()}.items()
    assert sum(share["rtp"]["value"] for share in sheet["rules"]) == pytest.approx(119 / 72)


def test_awkward_names_stay_text_and_huge_numbers_stay_exact(tmp_path):
    reel = Reel(["a", "b", RICH, "{=1+1}", "https://example.invalid"], [1, 10**9, 0, 0, 0])
    paytable = Paytable(id="odd", name="=A1<script>", reels=[reel] * 3, rules=[Awkward()])
    for name in ("par.xlsx", "par.html"):
        write_par_sheet(paytable, analyse(paytable), tmp_path / name)
    book = load_workbook(tmp_path / "par.xlsx")
    assert values(book["Summary"])["Cycle (equally likely outcomes)"] == (str((10**9 + 1) ** 3),)
    assert book["Combinations"]["B5"].value.startswith("=1+1<script>")
    assert [cell.value for cell in book["Strips"]["B"][4:]] == [*reel.symbols]
    cells = [cell for sheet in book for row in sheet for cell in row]
    formulas = [cell.value for cell in cells if cell.data_type == "f"]
    assert formulas and all(re.fullmatch(OWN_FORMULA, formula) for formula in formulas)
    assert not any(cell.hyperlink for cell in cells)
    page = (tmp_path / "par.html").read_text(encoding="utf-8")
    assert "=1+1&lt;script&gt;" in page and page.count("<svg") == 2 + len(paytable.paylines)
    assert not any(text in page for text in ("<script", "<r>", "\x07", '"http'))


def test_figures_of_over_4300_digits_are_written(sevens, tmp_path):
    paytable, odds = sevens
    rare = Figure(Fraction(1, 10**5000))
    odds = replace(odds, rtp=Figure(odds.rtp.value + rare.value), max_win=TopWin(9, rare))
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(4300)
    try:
        for suffix in ("xlsx", "html", "json"):
            write_par_sheet(paytable, odds, tmp_path / f"par.{suffix}")
        shown = summary(paytable, odds)
    finally:
        sys.set_int_max_str_digits(limit)
    assert shown["Chance of that win, 1 in"] == "1.0000e+5000"
    assert shown["Return as an exact fraction"] == "10,003 digits: see rtp_exact in the JSON"
    assert json.loads((tmp_path / "par.json").read_text())["rtp_exact"].endswith("/9" + "0" * 5000)


@pytest.mark.parametrize("name", ["par.pdf", "missing/par.json"])
def test_a_bad_path_is_reported(sevens, tmp_path, name):
    with pytest.raises(LuckyQtError, match=r"par\."):
        write_par_sheet(*sevens, tmp_path / name)
    assert not (tmp_path / name).exists()


def test_reports_import_no_slow_library():
    code = "import sys, luckyqt.reports.sections, luckyqt.reports.par_sheet; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"openpyxl", "xlsxwriter", "jinja2", "PySide6"} & set(modules)
