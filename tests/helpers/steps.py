"""Finding a round in which certain things happen, and watching it in the window."""

from functools import cache

from luckyqt import FixedDraws, FixedOutcomes, SlotMachine, load_paytable
from luckyqt.testing import open_window

WITH_EVERY_STEP = {
    "firefly-grove": ("fall", "climb", "award"),
    "copper-canyon": ("change", "expand", "respin"),
    "alchemists-book": ("choice", "expand", "bonus"),
}
STICKY_GAME = """format = 2
rows = 2
paylines = [[0, 0, 0], [1, 1, 1]]
reels = [["a", "w", "b", "s"], ["a", "s", "x", "b", "w"], ["a", "b", "s", "x"]]
symbols.w.label = "Wild"
free_spins = { symbol = "s", awards = { 3 = 3 }, retrigger = false }
rules = [{ kind = "lines", wild = "w", pays = { a.3 = 5, b.3 = 3 } }]
features = [
  { kind = "sticky", symbol = "w" },
  { kind = "multiplier", symbols = { x = 2 } },
  { kind = "jackpot", name = "Pot", match = ["a", "a", "a"], credits = 500, grows = 10 },
]
"""


def steps_of(round):
    return [step for spin in round.spins for step in spin.steps]


@cache
def has_steps(*kinds):
    return lambda round: {*kinds} <= {step.kind for step in steps_of(round)}


@cache
def first_round(name, is_wanted):
    machine = SlotMachine(load_paytable(name), seed=1)
    machine.add_credits(10**9)
    for _ in range(50_000):
        machine.set_bet(1)
        machine.spin()
        machine.stop_all()
        if is_wanted(machine.last_round):
            return machine.last_round
    raise AssertionError("no such round came up")


def open_on(qtbot, name, is_wanted, **options):
    """The window, with that round to come."""
    round = first_round(name, is_wanted)
    outcomes = FixedOutcomes(spin.stops for spin in round.spins)
    return open_window(qtbot, name, outcomes=outcomes, draws=FixedDraws(round.draws), **options)


def scenes(player):
    """Each scene of the round in play, as it starts."""
    screen, last = player.window.session.screen, None
    for _ in range(10_000):
        if screen.board and screen.board.scene not in (None, last):
            yield (last := screen.board.scene)
        if not player.machine.spinning:
            return
        if screen.driver.can_stop():
            screen.spin_show.stop(None)
        player.window.session.clock.advance(0.1, step=0.1)
    raise AssertionError("the round never ended")
