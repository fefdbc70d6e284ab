"""What a release does with fixed seeds, as data that a later release has to give again.

To record a release, run this with its Python: `python transcripts.py 1.1`.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from luckyqt import SlotMachine, load_paytable

FIXTURES = Path(__file__).parents[1] / "fixtures"
SEED = 7
STEP_KINDS = "land change hold expand win award fall climb multiply bonus choice respin jackpot"
"""Those of 1.1. A later release may show more."""


def machine_of(release, name):
    """The release's fixture of that name, or else the bundled machine."""
    file = FIXTURES / f"release-{release}" / f"{name}.toml"
    return str(file) if file.exists() else name


def transcript_of(release, name):
    return FIXTURES / f"release-{release}" / "transcripts" / f"{name}.json"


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
    keys = ("variance", "profit_chance", "top_win_chance", "trigger_chance", "mean_free_spins")
    return {
        "summary": summary,
        "top_win": sheet["top_win"],
        **{key: sheet[key]["exact"] for key in keys},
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


def step_in_words(step):
    window = " / ".join(" ".join(row) for row in step.window.rows)
    return f"{step.kind} {window}: pays {step.pay} at × {step.multiplier}, +{step.awarded}"


def steps(machine):
    """Three hundred rounds, some bought: a digest of them all, and a short one that wins."""
    slot = SlotMachine(load_paytable(machine, seed=SEED), seed=SEED)
    slot.add_credits(1_000_000)
    is_sold = slot.paytable.free_spins and slot.paytable.free_spins.buy
    rounds, lit, kinds = [], [], Counter()
    for number in range(300):
        slot.set_bet(number % 3 + 1)
        round = slot.buy() if is_sold and number % 50 == 49 else slot.spin()
        slot.stop_all()
        told = [s for spin in round.spins for s in spin.steps if s.kind in STEP_KINDS.split()]
        chance = {"stops": str([s.stops for s in round.spins]), "draws": str(list(round.draws))}
        amounts = {"stake": round.stake, "won": round.won, "ended_by": round.ended_by}
        rounds.append({"round": number, **chance, **amounts, "steps": [*map(step_in_words, told)]})
        lit += [(s.cells, s.by, [(w.rule, w.credits, w.cells) for w in s.wins]) for s in told]
        kinds.update(step.kind for step in told)
    return {
        "fingerprint": slot.paytable.fingerprint,
        "round": next(r for r in rounds if r["won"] and len(r["steps"]) < 12),
        "kinds": kinds,
        "jackpots": slot.jackpots,
        "statistics": vars(slot.statistics),
        "digest": digest([rounds, lit]),
    }


def figures(*arguments):
    """What a command prints as JSON, less the last digits of floats, which differ by platform."""
    return json.loads(command(*arguments, "--json"), parse_float=lambda n: round(float(n), 9))


def exact_figures(machine):
    return figures("odds", machine, "--bet", 1)


def bought_figures(machine):
    return figures("odds", machine, "--buy")


def simulated(machine):
    """A shorter run would first spend seconds on the variance, and its interval could differ."""
    result = figures("simulate", machine, "--rounds", 420_000, "--seed", SEED, "--jobs", 1)
    return {key: value for key, value in result.items() if key != "seconds"}


def bought_in_a_terminal(machine):
    moves = "bet\nbuy\nstop 1\nstop 2\nstop 3\nstats"
    output = command("play", machine, "--text", "--json", "--seed", SEED, stdin=moves)
    return [json.loads(line) for line in output.splitlines()]


def strips(machine):
    with tempfile.TemporaryDirectory() as folder:
        base, free = Path(folder, "base.csv"), Path(folder, "free.json")
        command("strips", machine, "--out", base)
        command("strips", machine, "--free", "--out", free)
        return {"base": base.read_text("utf-8"), "free": json.loads(free.read_bytes())}


def one_ticket(pattern):
    return figures("bingo", "odds", "--balls", 90, "--pattern", pattern)


def many_cards(pattern):
    return figures("bingo", "odds", "--pattern", pattern, "--cards", 12)


SUBJECTS = {
    "1.0": dict.fromkeys(
        [
            *("diamond-bars", "fortune-wheel", "lucky-sevens", "lucky-sevens-house"),
            *("star-trail", "sunken-gold", "every-key", "patterns"),
        ],
        (play, terminal, odds, simulation),
    ),
    "1.1": {
        "alchemists-book": (steps, exact_figures, simulated),
        "copper-canyon": (steps, exact_figures, simulated),
        "firefly-grove": (steps, simulated),
        "every-rule": (steps, exact_figures, bought_figures, strips),
        "every-feature": (steps, bought_in_a_terminal),
        "two-lines": (one_ticket, many_cards),
    },
}
"""For each release, the machines or bingo patterns that were recorded, each with its parts."""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LUCKYQT_HOME"]:
        for name, parts in SUBJECTS[release := sys.argv[1]].items():
            recorded = {part.__name__: part(machine_of(release, name)) for part in parts}
            text = json.dumps(recorded, indent=1, ensure_ascii=False)
            transcript_of(release, name).write_text(f"{text}\n", encoding="utf-8")
