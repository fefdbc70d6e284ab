import pytest
from hypothesis import given
from hypothesis import strategies as st

from luckyqt import PaytableError
from luckyqt.formats.importing import cells_of_text, pays_of_cells, text_of_cells

PAYS = {"cherry": {3: 5, 4: 20, 5: 1000}, "bell": {4: 8, 5: 30}}


def read(text, known=("cherry", "bell")):
    warnings = []
    cells = [line.split("|") for line in text.split("/ ")]
    return pays_of_cells(cells, known, warnings.append), warnings


@pytest.mark.parametrize(
    "text",
    [
        "Symbol|3|4|5/ Cherry|5|20|1000/ BELL ||8|30",
        "|5|4|3/ cherry|1,000|20|5/ bell|30|8|-",
        "Pays/ / Symbol|3x|4x|5x/ cherry|5|20|1.000/ bell|0|8|30/ All pays are per line",
        "Code|Symbol|X1|X2|X3|X4|X5/ 0|cherry|0|0|5|20|1000/ 1|bell|0|0|0|8|30/ 2|s|0|0|0|0|0",
        "Name|5 of a kind|4 of a kind|Three of a kind/ cherry|1 000|20|5.0/ bell|30|8|–",
        "Symbol|Pays/ |3|4|5/ cherry|5|20|1000/ bell||8|30/ Total|5|28|1030",
        "Symbol|3 ×|4 ×|5 ×|ID|Notes/ cherry|5|20|1000|1|top/ bell||8|30|2|",
        "Count|cherry|bell/ 3|5|/ 4|20|8/ 5|1000|30",
        "Symbol|cherry|bell/ 3|5|/ 4|20|8/ 5|1000|30",
        "Line pays/ |cherry|bell/ x5|1000|30/ x4|20|8/ x3|5|-",
        "Symbol|Count|Pay/ cherry|3|5/ cherry|4|20/ cherry|5|1000/ bell|4|8/ bell|5|30",
        "ID|Symbol|Pay|Of a kind|Hits/ 1|cherry|1000|5|1/ ||20|4|9/ ||5|3|80/ 2|bell|30|5/ ||8|4",
        "cherry|3|5/ cherry|4|20/ cherry|5|1000/ bell|4|8/ bell|5|30",
        "3x|cherry|5/ 4x|cherry|20/ 5x|cherry|1000/ 4x|bell|8/ 5x|bell|30",
        "Combination|Pay/ 3 × cherry|5/ 4 cherry|20/ cherry x5|1000/ 4x Bell|8/ 5 x bell|30",
    ],
)
def test_every_usual_layout_gives_the_same_pays(text):
    assert read(text) == (PAYS, [])
    assert [*read(text, known=())[0].values()] == [*PAYS.values()]


def test_a_range_of_counts_pays_from_its_first():
    pays, _ = read("|12+|10–11|8-9/ bell|50|25|10")
    assert pays == {"bell": {8: 10, 10: 25, 12: 50}}


def test_ids_are_the_symbols_of_a_machine_that_has_them():
    text = "Code|Symbol|X2|X3/ 0|WL|5|50/ 1|A|0|20"
    assert read(text, known=["0", "1"])[0] == {"0": {2: 5, 3: 50}, "1": {3: 20}}
    assert [*read(text)[0]] == ["WL", "A"]


def test_symbols_may_be_numbers():
    pays = {"7": {3: 50, 4: 90}, "10": {3: 5, 4: 9}}
    assert read("Symbol|3|4/ 7|50|90/ 10|5|9", known=())[0] == pays
    assert read("|7|10/ 3|50|5/ 4|90|9", known=["7", "10"])[0] == pays


def test_a_zero_ends_a_pay_and_a_blank_does_not():
    pays, warnings = read("|2|3|4/ cherry|5|0|9/ bell|5||9")
    assert pays == {"cherry": {2: 5, 3: 0, 4: 9}, "bell": {2: 5, 4: 9}}
    assert [warning[:11] for warning in warnings] == ["C3 is empty"]


def test_what_is_assumed_or_left_out_is_said():
    assert read("Thing|3|4/ bell|5|9")[1][0].startswith("B1: the numbers")
    assert read("Symbol|3|4|Hits/ bell|5|9|77")[1][0].startswith("D1: the numbers of “Hits”")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cherry|5|20|100/ bell|2|3|4/ plum|1|2|9", "A1: no row or column here has the counts"),
        ("|3|4/ bell|0.5|2", "B2: “0.5” is not a whole number of credits"),
        ("|3|4/ bell|5|1,125", "C2: it is ambiguous whether “1,125”"),
        ("|3|4/ bell|5.000|9.000", "B2: it is ambiguous whether “5.000”"),
        ("|3|4/ bell|5|jackpot", "C2: “jackpot” is not a pay"),
        ("|3|4/ bell|5|-9", "C2: “-9” is not a pay"),
        ("|3|4/ bell|5|1000000001", "C2: “1000000001” is over the limit"),
        ("|3x|101x/ bell|5|9", "C1: a count is from 1 to 100"),
        ("|3|4/ bell|5|9/ Bell|1|2", "B3: “Bell” already has a pay for 3, at B2"),
        ("|5-8|8-9/ bell|5|9", "C2: “bell” already has a pay for 8"),
        ("|3|4/ bell|5|9/ |1|2", "A3: the pay at B3 has no symbol"),
        ("|3|4|/ bell|5|9|12", "D1: the count is missing"),
        ("|5|6|08-Sep/ bell|5|9|12", "D1: “08-Sep” is not a count"),
        ("Symbol|3|4/ bell|5|9/ Symbol|3|4/ plum|1|2", "A3: a second table"),
        ("Symbol|3|4/ bell|5|9/ Scatters|3|4/ plum|1|2", "A3: a second table"),
        ("|3|4/ 1|5|9/ 2|6|7", "B1: it is ambiguous whether the counts run across or down"),
        ("||3|4/ H1|Lion|5|9", "A2: it is ambiguous whether the symbol is “H1” or “Lion”"),
        ("Symbol|Count|Pay|Win/ bell|3|5|6", "D1: it is ambiguous which column"),
        ("Symbol|Count|Pay/ bell|many|5", "B2: “many” is not a count"),
        ("|3|4/ bell|0|-", "The table holds no pays"),
        ("|3|4" + "".join(f"/ s{n}|1|2" for n in range(65)), "A66: the table is over the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_table_in_doubt_is_refused_at_its_cell(text, message):
    with pytest.raises(PaytableError) as refusal:
        read(text)
    assert str(refusal.value).startswith(message)


@given(
    st.dictionaries(
        st.sampled_from(["wild", "A", "K", "10", "7", "H1", "bar 2", "=1+1"]),
        st.lists(st.integers(1, 10**9), min_size=3, max_size=3),
        min_size=1,
    ),
    st.sampled_from(["{}", "{}x", "x{}", "{} of a kind"]),
    st.booleans(),
)
def test_pays_come_back_from_the_clipboard_either_way_round(pays, style, is_turned):
    rows = [
        ["Symbol", *map(style.format, (3, 4, 5))],
        *([name, *own] for name, own in pays.items()),
    ]
    text = text_of_cells(zip(*rows, strict=True) if is_turned else rows)
    expected = {name: dict(enumerate(own, 3)) for name, own in pays.items()}
    assert pays_of_cells(cells_of_text(text), [*pays]) == expected


WORDS = ["", "", "3", "4", "5x", "8-9", "-", "bell", "Symbol", "Count", "Pay", "Total", "2 bell"]


@given(st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=4), max_size=4))
def test_any_cells_give_sound_pays_or_a_message(cells):
    try:
        pays = pays_of_cells(cells, ["bell"])
    except PaytableError as error:
        assert str(error)
    else:
        assert pays and all(name and min(own) > 0 < max(own.values()) for name, own in pays.items())
