"""What a release does with fixed seeds, as data that a later release has to give again.

To record a release, run this with its Python: `python transcripts.py FIXTURE_FOLDER`.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from luckyqt import SlotMachine, load_paytable

FIXTURES = Path(__file__).parents[1] / "fixtures"
BUNDLED = "diamond-bars fortune-wheel lucky-sevens lucky-sevens-house star-trail sunken-gold"
MACHINES = {name: name for name in BUNDLED.split()} | {
    name: str(FIXTURES / "release-1.0" / f"{name}.toml") for name in ("every-key", "patterns")
}
SEED = 7


def command(*arguments, stdin=""):
    whole = [sys.executable, "-m", "luckyqt", *map(str, arguments)]
    return subprocess.check_output(whole, input=stdin, encoding="utf-8")


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def spin_in_words(spin):
    window = " / ".join(" ".join(row) for row in spin.window.rows)
    wins = ", ".join(f"{win.name} {win.credits}" for win in spin.wins)
    return f"{list(spin.stops)} {window}: {wins or 'no win'}; × {spin.multiplier}, +{spin.awarded}"


def play(machine):
    """A thousand rounds: a digest of them all, the first few, and the first with free spins."""
    slot = SlotMachine(load_paytable(machine, seed=SEED), seed=SEED)
    slot.add_credits(100_000)
    rounds, lit = [], []
    for number in range(1_000):
        slot.set_bet(number % 3 + 1)
        round = slot.spin()
        slot.stop_all()
        spins = [spin_in_words(spin) for spin in round.spins]
        rounds.append({"round": number, "spins": spins, "won": round.won, "credits": slot.credits})
        lit += [(win.rule, win.cells, win.payline) for spin in round.spins for win in spin.wins]
    return {
        "fingerprint": load_paytable(machine).fingerprint,
        "seeded_fingerprint": slot.paytable.fingerprint,
        "rounds": rounds[:8] + [round for round in rounds[8:] if len(round["spins"]) > 1][:1],
        "statistics": vars(slot.statistics),
        "digest": digest([rounds, lit]),
    }


def terminal(machine):
    stops = [f"stop {reel + 1}" for reel in range(len(load_paytable(machine).reels))]
    moves = "\n".join(["bet", "spin", *stops, "max", "spin", *stops, "stats"])
    output = command("play", machine, "--text", "--json", "--seed", SEED, stdin=moves)
    return [json.loads(line) for line in output.splitlines()]


def odds(machine):
    with tempfile.TemporaryDirectory() as folder:
        summary = json.loads(command("odds", machine, "--json", "--out", Path(folder, "par.json")))
        sheet = json.loads(Path(folder, "par.json").read_text(encoding="utf-8"))
    figures = ("variance", "profit_chance", "top_win_chance", "trigger_chance", "mean_free_spins")
    return {
        "summary": summary,
        "top_win": sheet["top_win"],
        **{key: sheet[key]["exact"] for key in figures},
        "combinations": {
            f"{share['rule']}: {share['name']}": share["rtp"]["exact"]
            for share in sheet["combinations"]
        },
        "distribution": digest([[w["win"], w["chance"]["exact"]] for w in sheet["distribution"]]),
        "bands": [[round(end, 4) for end in band["range"]] for band in sheet["bands"]],
    }


def simulation(machine):
    options = ("--rounds", 20_000, "--seed", SEED, "--jobs", 1, "--bankroll", 100, "--session", 20)
    result = json.loads(command("simulate", machine, *options, "--json"))
    return {key: round(result[key], 9) for key in ("rtp", "broke_chance", "mean_rounds")}


PARTS = {part.__name__: part for part in (play, terminal, odds, simulation)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LUCKYQT_HOME"]:
        for name, machine in MACHINES.items():
            recorded = {key: part(machine) for key, part in PARTS.items()}
            text = json.dumps(recorded, indent=1, ensure_ascii=False)
            Path(sys.argv[1], f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
