import pytest
from hypothesis import given
from hypothesis import strategies as st

from luckyqt import PaytableError, load_paytable
from luckyqt.formats.importing import Imported, Shape
from luckyqt.formats.importing.guessing import guess_part
from luckyqt.formats.importing.parts import Part, read_part
from luckyqt.formats.strips import read_strips
from luckyqt.formats.strips.area import WHOLE_SHEET, Area
from luckyqt.formats.strips.book import Book, Sheet
from luckyqt.formats.strips.files.text import read_delimited

FIVE = Shape(symbols=("a", "b"), lengths=(2,) * 5, rows=(3,) * 5)
THREE = Shape(symbols=("a", "b"), lengths=(2,) * 3, rows=(3,) * 3)
LINES = [[1, 1, 1, 1, 1], [0, 0, 0, 0, 0], [0, 1, 2, 1, 0]]


def sheet_of(text, name="Sheet"):
    return Sheet(name, read_delimited(text.replace("/", "\n"), (), WHOLE_SHEET))


def read(text, part=Part.PAYLINES, machine=FIVE, top_row=None):
    return read_part(sheet_of(text), WHOLE_SHEET, part, machine, top_row)


@pytest.mark.parametrize(
    "text",
    [
        "1,1,1,1,1/0,0,0,0,0/0,1,2,1,0",
        "2,2,2,2,2/1,1,1,1,1/1,2,3,2,1",
        "1,1,1,1,1,1/2,0,0,0,0,0/3,0,1,2,1,0",
        "Paylines//line,R1,R2,R3,R4,R5/0,1,1,1,1,1/1,0,0,0,0,0/2,0,1,2,1,0/Top row is 0",
        "Line,1,2,3,4,5/1,2,2,2,2,2/2,1,1,1,1,1/3,1,2,3,2,1",
        ",0,1,2,3,4/0,1,1,1,1,1/1,0,0,0,0,0/2,0,1,2,1,0",
        "1,2,3,4,5/1,1,1,1,1/0,0,0,0,0/0,1,2,1,0",
        "Line 1,1,1,1,1,1,middle/Line 2,0,0,0,0,0,top/Line 3,0,1.0,2,1,0,V",
        "1,0,0/1,0,1/1,0,2/1,0,1/1,0,0",
        ",Line 1,Line 2,Line 3/Reel 1,1,0,0/Reel 2,1,0,1/Reel 3,1,0,2/Reel 4,1,0,1/Reel 5,1,0,0",
        "Reel,1,2,3/1,1,0,0/2,1,0,1/3,1,0,2/4,1,0,1/5,1,0,0",
        "1,2,3/1,0,0/1,0,1/1,0,2/1,0,1/1,0,0",
        'Line,Rows/1,1-1-1-1-1/2,"[0, 0, 0, 0, 0]"/3,0 1 2 1 0',
    ],
)
def test_every_usual_layout_gives_the_same_paylines(text):
    reading = read(text)
    assert (reading.problem, reading.warnings) == ("", ())
    assert reading.taken == Imported(paylines=LINES)


def test_the_user_has_the_last_word_on_the_top_row():
    unsure = read("2,2,2", machine=THREE)
    assert (unsure.top_row, unsure.taken.paylines) == (1, [[1, 1, 1]])
    assert "from 0 or 1" in unsure.warnings[0]
    sure = read("2,2,2", machine=THREE, top_row=0)
    assert (sure.taken.paylines, sure.warnings) == ([[2, 2, 2]], ())
    assert read("0,1,2", machine=THREE, top_row=1).problem.startswith("A1: row 0 is off")


def test_a_square_table_goes_by_its_headings_or_says_how_it_was_read():
    lines = [[1, 1, 1], [0, 0, 0], [2, 1, 0]]
    headed = read("R1,1,0,2/R2,1,0,1/R3,1,0,0", machine=THREE)
    assert (headed.taken.paylines, headed.warnings) == (lines, ())
    bare = read("1,0,2/1,0,1/1,0,0", machine=THREE)
    assert bare.taken.paylines == lines and "Each of its columns" in bare.warnings[0]


def test_paylines_in_doubt_get_a_warning():
    assert (
        "A3: this payline repeats the one at A1"
        in read("0,0,0,0,0/2,2,2,2,2/0,0,0,0,0").warnings[0]
    )
    assert "numbers the reels" in read("1,2,3/2,2,2/1,1,1/3,3,3/3,2,1", machine=THREE).warnings[0]


@pytest.mark.parametrize(
    ("part", "text", "message"),
    [
        (Part.PAYLINES, "0,0,0/1,,1", "B2: the payline has no row"),
        (Part.PAYLINES, "0,0,0/1,x,1", "B2: “x” is not the number of a row"),
        (Part.PAYLINES, "0,0,0/1,1,1/a,b,c/2,2,2", "A3: “a” is not the number of a row"),
        (Part.PAYLINES, "0,0,0/1,3,1", "B2: row 3 is off the window, whose rows are 0 to 2"),
        (Part.PAYLINES, "0,0,0,0/1,1,1,1/2,2,2,2/0,1,1,0/2,1,1,2", "A1: this payline is for 4"),
        (Part.PAYLINES, "Line,R1,R2/1,0,0/2,1,1", "B2: this payline is for 2 reels"),
        (Part.PAYLINES, "0,1,0/2,1,2/1,0,0", "A1: it is ambiguous whether each row"),
        (Part.PAYLINES, "a,b/c,d", "A1: there are no paylines"),
        (Part.PAYLINES, "0,0,0/" * 201, "A201: the table is over the limit of 200 paylines"),
        (Part.WEIGHTS, "5,1/2,9", "The table is for 2 reels, but the machine has 3"),
        (Part.WEIGHTS, "5,1,1/2,9,1/,,4", "Reel 3 has 3 weights here"),
        (Part.FREE_WEIGHTS, "5,0,1/2,0,1", "Every weight of reel 2 is 0"),
        (Part.FREE_REELS, "a,b/b,a", "The table is for 2 reels"),
        (Part.REELS, "Reel 1" + "".join(f"/s{n}" for n in range(65)), "The strips have 65"),
        (Part.REELS, "a/" * 10_001, "A10001: the reel is over the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_does_not_fit_is_refused(part, text, message):
    reading = read(text, part, THREE)
    assert reading.taken is None and reading.problem.startswith(message)


def test_advice_names_cells_and_not_keys():
    text = "Reel 1,Reel 2,,,Reel 1,Reel 2/a,b,,a,2,1/b,a,,b,1,2/a,a"
    assert read(text, Part.REELS).problem.endswith("If the table is only A1:B4, select that.")


def test_the_first_table_is_found_under_titles_that_share_a_row():
    assert sheet_of("Base game,,,Weights//a,b,,1,2/b,a,,2,1").first_table().name == "A3:B4"


def test_a_cell_stands_for_the_table_around_it():
    sheet = sheet_of("Title//a,b,,1/a,b,,2/,b,,3//x")
    assert sheet.first_table() == sheet.table_around(1, 5) == Area(0, 3, 1, 5)
    assert sheet.table_around(3, 4).name == "D3:D5"
    assert sheet.table_around(9, 9).name == "J9:J9"


@pytest.mark.parametrize(
    ("name", "text", "part"),
    [
        ("Sheet", "a,b,a/b,a,b", Part.REELS),
        ("FG reels", "a,b,a/b,a,b", Part.FREE_REELS),
        ("Sheet", "5,1,1/2,9,1", Part.WEIGHTS),
        ("Sheet", "1,1,1/0,0,0/2,2,2/0,1,2", Part.PAYLINES),
        ("Sheet", "Symbol,2,3/a,1,2/b,0,9", Part.PAYS),
        ("Pays", "Symbol,2,3/a,1,oops/b,0,9", Part.PAYS),
    ],
)
def test_the_part_is_suggested(name, text, part):
    assert guess_part(sheet_of(text, name), WHOLE_SHEET, THREE, Part.REELS, None)[0] is part


def test_a_summary_is_not_offered_as_strips():
    sheet = sheet_of("Figure,Value/Return,0.95/Hit frequency,0.3")
    _, reading = guess_part(sheet, WHOLE_SHEET, THREE, Part.REELS, None)
    assert reading.taken is None and reading.problem.startswith("It is not clear")


def test_a_sheet_may_be_wider_than_a_table_but_has_a_limit(tmp_path, monkeypatch):
    (path := tmp_path / "wide.csv").write_text(("a,b,," * 30 + "\n") * 3)
    sheet = Book(path).sheet("wide")
    assert read_part(sheet, Area(3, 1, 4, 3), Part.REELS, THREE).taken.reels == [
        ["a"] * 3,
        ["b"] * 3,
    ]
    monkeypatch.setattr("luckyqt.formats.strips.book.MAX_SHEET_CELLS", 60)
    with pytest.raises(PaytableError, match="A2: the sheet is over the limit of 60 filled"):
        Book(path).sheet("wide")


WORDS = ["", "", "0", "1", "1", "2", "3", "a", "R1", "R2", "Line", "Line 1", "0-1-2", "Total"]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=5), max_size=5), st.sampled_from(Part))
def test_any_cells_give_a_part_or_a_message(cells, part):
    reading = read("/".join(map(",".join, cells)), part, THREE)
    assert bool(reading.problem) == (reading.taken is None)
    for line in (reading.taken and reading.taken.paylines) or ():
        assert len(line) == 3 and {*line} <= {0, 1, 2}


def test_other_peoples_strips_read_as_a_paytable_reads_them(reference):
    for path in [*reference.glob("strips/*.csv"), *reference.glob("strips/*.xlsx")]:
        book = Book(path)
        sheet = book.sheet(book.sheet_names[0])
        part, reading = guess_part(sheet, sheet.first_table(), FIVE, Part.PAYS, None)
        assert (part, reading.taken.reels) == (Part.REELS, read_strips(path, FIVE.symbols, print))


def test_other_peoples_paylines_read_either_way_round(reference):
    for path in reference.glob("paytables/*.toml"):
        game = load_paytable(path)
        machine = Shape(symbols=(), lengths=(), rows=(game.rows,) * len(game.reels))
        rows = [[n, *(row + 1 for row in line)] for n, line in enumerate(game.paylines, 1)]
        rows.insert(0, ["Line", *(f"Reel {n + 1}" for n in range(len(game.reels)))])
        for table in (rows, zip(*rows, strict=True)):
            text = "/".join(",".join(map(str, row)) for row in table)
            assert read(text, machine=machine, top_row=1).taken.paylines == [
                *map(list, game.paylines)
            ]
