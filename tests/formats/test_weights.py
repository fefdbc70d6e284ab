"""Tables of weights."""

import datetime

import pytest

from helpers.tables import problem, workbook


def numbers(text):
    return [[int(number) for number in reel.split()] for reel in text.split("|")]


@pytest.mark.parametrize(
    ("text", "reels"),
    [
        ("5,3/0,1/2,7.0", "5 0 2|3 1 7"),
        ("1/2/4", "1 2 4"),
        ("Reel 1,Reel 2/1,2/2,-1/4,", "1 2 4|2"),
        ("Game,Demo/Version,2//Weight 2,Weight 1/5,3/2,1", "3 1|5 2"),
        ("Weights/Stop,W1,W2/0,5,3/1,2,1", "5 2|3 1"),
        ("Reel 1 weight,reel_2_wt,Notes/5,3,new/2,1", "5 2|3 1"),
        ("Reel 1,Weight 1,Reel 2,Weight 2/7,5,8,3/8,2,7,1", "5 2|3 1"),
        ("Reel 1,Weight,Reel 2,Weight/7,5,8,3/8,2,7,1", "5 2|3 1"),
        ("Symbol,Weight,Probability/a,3,0.75/b,1,0.25/Total,4,1", "3 1"),
        ("Left,Right,Total weight/5,3,8/2,1,3", "5 2|3 1"),
        ("R1;R2/1 000;1.000.000/1,0;1E+03/+2;1000000000", "1000 1 2|1000000 1000 1000000000"),
        ("Stop,R1,R2/1,5,3/2,2,1/Total,7,4", "5 2|3 1"),
        ("Stop,R1,R2/1,5,3/2,2,1/Total,70,40/Share,64%,36%/Checked", "5 2|3 1"),
        ("Stop,R1,R2/1,5,3/2,2,1/Yhteensä,7,4", "5 2|3 1"),
        ("Stop,R1,R2/1,5,3/2,2,1/3,1,1/,8,5", "5 2 1|3 1 1"),
        ("R1,R2,Notes/5,3/2,1/7,4,Total", "5 2|3 1"),
        ("5,3/2,1//7,4//Checked in May", "5 2|3 1"),
        ("5,3/2,1/Total/7,4", "5 2|3 1"),
        ("5,3/2,1/1,/8,4", "5 2 1|3 1"),
        ("R1,R2/1,1/1,1/2,2/Total", "1 1 2|1 1 2"),
        ("R1,R2/1,1/1,1/2,2//4,4", "1 1 2|1 1 2"),
        ("R1,R2/1,5/2,5/3,1/,7/Total", "1 2 3|5 5 1 7"),
        ("Stop,R1/1E+00,5E+00/2E+00,2.5E+01", "5 25"),
        ("[[1, 1, 2], [3, 7.0, null]]", "1 1 2|3 7"),
        ('{"reels": [["a", "b"]], "weights": [[5, 2]]}', "5 2"),
        ("[[7.000000000000001, -1]]", "7"),
        ('{"weights": [5, 2]}', "5 2"),
        ('[{"Weight 1": 5, "Weight 2": 3}, {"Weight 1": 2}]', "5 2|3"),
        ('[{"reel": 2, "weight": 5}, {"reel": 1, "weight": 3}]', "3|5"),
    ],
)
def test_reads_weights(weights, warned, text, reels):
    assert (weights(text), warned) == (numbers(reels), [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (f"R1;R2/5;3/2;{cell}/1;1", f"B3: “{cell}” is not a weight")
            for cell in ["1.5", "1,5", "-2", "a", "50%", "#REF!", "-", "TRUE", "1e999"]
        ),
        ("1.5/2/2", "A1: “1.5” is not a weight"),
        ("R1;R2/5;1,000", "B2: it is ambiguous whether “1,000” has thousands"),
        ("R1;R2/5;1.000", "B2: it is ambiguous whether “1.000” has thousands"),
        ("5,1000000001", "B1: “1000000001” is over the limit"),
        ("5,3/2,/1,1", "B2: the reel has a gap"),
        ("R1,R2/5,", "B2: this reel has no weights"),
        ("Reel 1,Reel 2", "A1: the table holds no weights"),
        ("1,5,3/2,2,1/3,9,9", "A1: it is ambiguous whether this column"),
        ("2,5/3,1/4,1/5,2/6,1", "A1: it is ambiguous whether this column"),
        ("1,2,3/5,3,1/2,2,2", "A1: it is ambiguous whether “1, 2, 3”"),
        ("Reel 1,Count/7,5/8,2", "B1: it is ambiguous whether “Count”"),
        ("Weight 1,Weight 3/5,3", "B1: “Weight 3” cannot be the reel after “Weight 1”"),
        ("R1,R2/5,3/2,1/7,4", "A4: it is ambiguous whether “7” is a total"),
        ("5,3,1/2,1,1/7,4,9", "A3: it is ambiguous whether “7” is a total"),
        ("5,3/2,1/1,4/8,", "A4: it is ambiguous whether “8” is a total"),
        ("5,5/2,1/1,1/3,3", "A4: it is ambiguous whether “3” is a total"),
        ("5,3/2,1//70,40", "A4: it is ambiguous whether “70” is a total"),
        ("5,3/2,1/7,4/2,2", "A3: it is ambiguous whether “7” is a total"),
        ("5,3/2,1/7,4/Count,2", "A3: it is ambiguous whether “7” is a total"),
        ("#,R1/1,5/2,2/3,1/,80", "B5: it is ambiguous whether “80” is a total"),
        ("#,R1/1,5/2,2/Total,7/1,3/2,3", "A4: “Total” is not a stop’s number"),
        ("[[1, true]]", "weights[0][1]: must be a whole number"),
        ("[[1], []]", "weights[1]: must be a list"),
        ('{"weights": [[1]], "weights": [[2]]}', "the key “weights” appears more than once"),
        ('{"x": 1}', "the JSON must hold a list of weights"),
    ],
)
def test_refuses_weights(weights, text, message):
    found = problem(weights, text)
    assert (found.path, found.cause[: len(message)]) == ((), message)


@pytest.mark.parametrize(
    ("value", "message"),
    [(datetime.date(2020, 1, 7), "A3: holds a date"), ("=A2", "A3: the formula has no saved")],
)
def test_refuses_weights_in_a_workbook(weights, value, message):
    assert problem(weights, workbook({"W": [["R1"], [5], [value]]})).cause.startswith(message)
