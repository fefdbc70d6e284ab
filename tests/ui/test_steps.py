"""The show for each step, on the standard cabinet and over others."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QDialogButtonBox

from helpers.gui import choose, click, meters, rows_shown, start_app, texts
from helpers.steps import (
    STICKY_GAME,
    WITH_EVERY_STEP,
    first_round,
    has_steps,
    open_on,
    scenes,
    steps_of,
)
from luckyqt import Feature, FixedOutcomes, Paytable, hookimpl, load_paytable
from luckyqt.cabinet import Cabinet
from luckyqt.testing import check_cabinet, open_window

MACHINES = [*WITH_EVERY_STEP, "sticky"]


@pytest.fixture
def game(request, toml):
    """A machine's name, and the test for a round of it that has each of its features."""
    if request.param == "sticky":
        return toml(STICKY_GAME), has_steps("hold", "multiply", "jackpot")
    return request.param, has_steps(*WITH_EVERY_STEP[request.param])


def screen_of(player):
    return player.window.session.screen


def picture(player):
    return player.cabinet.grab().toImage()


def started(qtbot, name, is_wanted, **options):
    player = open_on(qtbot, name, is_wanted, **options)
    player.window.resize(640, 480)
    player.click("bet_one", "spin")
    return player


def expect_the_result(player, name, is_wanted):
    round, start = first_round(name, is_wanted), player.machine.paytable.starting_credits
    assert [spin.pay for spin in player.machine.last_round.spins] == [s.pay for s in round.spins]
    assert meters(player)[0] == f"{start - round.stake + player.machine.last_round.won:,}"
    assert not player.warnings


@pytest.mark.parametrize("game", MACHINES, indirect=True)
def test_each_step_moves_sounds_and_is_announced(qtbot, game, silence, monkeypatch):
    player, said, seen = started(qtbot, *game), [], set()
    information = screen_of(player).information
    monkeypatch.setattr(information, "setText", said.append)
    for scene in scenes(player):
        if type(scene) not in seen and scene.step.kind != "climb":
            seen.add(type(scene))
            heard, told, frames = len(silence) - 1, len(said) - (not scene.reveals_at), []
            for _ in range(3):
                frames.append(picture(player))
                player.advance(scene.seconds * 0.27)
            assert frames[0] != frames[1] != frames[2], scene
            assert silence[heard:] and said[told:], scene
    assert len(seen) >= 3
    assert rows_shown(player) == steps_of(player.machine.last_round)[-1].window.rows
    expect_the_result(player, *game)


@pytest.mark.parametrize("game", MACHINES, indirect=True)
def test_with_reduced_motion_each_is_a_still_picture(qtbot, game):
    player, seen = started(qtbot, *game), set()
    player.window.session.change_settings(reduced_motion=True)
    for scene in scenes(player):
        if type(scene) not in seen:
            seen.add(type(scene))
            first = picture(player)
            player.advance(0.2)
            assert (screen_of(player).board.scene, picture(player)) == (scene, first)
    expect_the_result(player, *game)


@pytest.mark.parametrize("game", MACHINES, indirect=True)
def test_skip_ends_the_round_from_any_kind_of_scene(qtbot, game):
    for kind in {type(scene) for scene in scenes(started(qtbot, *game))}:
        player = started(qtbot, *game)
        next(scene for scene in scenes(player) if type(scene) is kind)
        player.click("skip")
        player.advance(5)
        assert rows_shown(player) == steps_of(player.machine.last_round)[-1].window.rows
        assert screen_of(player).marquee.text() == player.machine.paytable.name
        expect_the_result(player, *game)


def test_the_wheel_tells_nothing_until_it_stops_on_its_prize_and_can_be_hurried(qtbot):
    player = started(qtbot, "alchemists-book", has_steps("bonus"))
    wheel = next(scene for scene in scenes(player) if scene.step.kind == "bonus")
    prize, before = wheel.step.effect.credits, screen_of(player).win.value
    player.advance(2)
    assert ("Prize wheel" in player.message, screen_of(player).win.value) == (False, before)
    click(qtbot, screen_of(player).board)
    assert player.message == f"Prize wheel: {prize:,} credits."
    assert screen_of(player).win.value == before + prize
    under_the_pointer = -wheel.angle(wheel.seconds) / 360 % 1 * len(wheel.sectors)
    assert under_the_pointer == pytest.approx(wheel.sectors.index(prize))
    player.press("Space")
    assert screen_of(player).board.scene is not wheel


def test_the_ladder_climbs_with_each_fall_and_the_win_adds_up(qtbot):
    player = started(qtbot, "firefly-grove", has_steps("award", "fall"))
    screen, total = screen_of(player), 0
    for scene in scenes(player):
        if scene.step.kind == "win":
            total += scene.step.pay
            assert (screen.ladder.text(), screen.win.value) == (f"×{scene.step.multiplier}", total)
    assert total == player.machine.last_round.won > 0


def test_a_new_coin_resets_the_respins_on_show(qtbot):
    def has_a_reset(round):
        counts = [step.effect.left for step in steps_of(round) if step.kind == "respin"]
        return counts[:3] == [3, 2, 3]

    player, signs = started(qtbot, "copper-canyon", has_a_reset), []
    for scene in scenes(player):
        if scene.step.kind == "respin":
            player.press("Space")
            signs.append(screen_of(player).marquee.text())
    assert signs[:3] == ["Respins left: 3", "Respins left: 2", "Respins left: 3"]


def test_a_jackpot_ticks_up_is_paid_with_its_growth_and_starts_again(qtbot, toml):
    outcomes = FixedOutcomes([[0, 0, 0]])
    player = open_window(qtbot, toml(STICKY_GAME), outcomes=outcomes)
    meter = screen_of(player).jackpots["Pot"]
    player.press(*["B"] * 10, "Space")
    assert (meter.text(), meter.drawn_value()) == ("502", 500)
    next(scene for scene in scenes(player) if scene.step.kind == "jackpot")
    player.press("Space")
    assert (player.machine.spinning, meter.text()) == (True, "500")
    player.finish_round()
    assert (meter.text(), player.machine.credits) == ("500", 502 + 10 * 5 * 2)
    assert player.message.startswith("Jackpot: Pot!")


def test_coins_show_their_value_at_the_bet(qtbot):
    player = open_window(qtbot, "copper-canyon")
    sprites = player.cabinet.context.sprites
    before = [sprites.pixmap(name, 64, 1).toImage() for name in ("gold", "mule")]
    player.click("bet_max")
    after = [sprites.pixmap(name, 64, 1).toImage() for name in ("gold", "mule")]
    assert (before[0] != after[0], before[1] == after[1]) == (True, True)


def test_buying_asks_first_and_takes_the_price(qtbot):
    player = open_window(qtbot, "firefly-grove", seed=4)
    dialog = choose(player, "buy")
    assert "10 free spins for 600 of your 2,000 credits." in texts(dialog)
    player.press("Up", "Enter")
    player.advance(0.3)
    assert (meters(player), player.message) == (("800", "1,200"), "10 free spins begin.")
    player.click("skip")
    assert player.machine.credits == 800 + player.machine.last_round.won
    assert player.message.startswith(f"{len(player.machine.last_round.spins)} free spins")


def test_what_cannot_be_afforded_or_is_not_sold_cannot_be_bought(qtbot, toml):
    player = open_window(
        qtbot,
        toml(
            STICKY_GAME.replace(
                "retrigger = false", "buy.price = 11, buy.spins = 1, retrigger = false"
            )
        ),
    )
    dialog = choose(player, "buy")
    assert not dialog.buttons.button(QDialogButtonBox.StandardButton.Ok).isEnabled()
    assert "cost 22 credits, and you have 20" in dialog.offer.text()
    with pytest.raises(AssertionError, match="no “buy” to click"):
        open_window(qtbot, "sunken-gold").click("buy")


def test_the_pays_panel_and_help_picture_and_explain_every_feature(qtbot):
    player = open_window(qtbot, "copper-canyon")
    pays, pages = screen_of(player).pays, []
    while not pages or pays.page:
        pages.append(pays.grab().toImage())
        click(qtbot, pays)
    assert len(pages) > 1 and pages[0] != pages[1]
    page = choose(player, "help").page
    for words in ("stands in for", "turns into", "fill its reel", "resets them", "gains 1% of"):
        assert words in page.toPlainText() and words in pays.accessibleDescription()
    notes = page.toHtml().split("Symbols and features")[1].split("Pays for each bet")[0]
    assert notes.count("<img") == 8


def test_a_round_cut_off_in_a_cascade_is_shown_finished_at_the_next_start(qtbot):
    player = start_app(qtbot, "firefly-grove")
    while not (player.machine.spinning and screen_of(player).board.scene):
        player.machine.spinning or player.press("Ctrl+D", "Enter", "B", "Space")
        player.advance(0.2)
    again = start_app(qtbot, "firefly-grove")
    assert again.message.startswith("Your last round:") and again.machine.last_round.won
    assert rows_shown(again) == steps_of(again.machine.last_round)[-1].window.rows


class OldCabinet(Cabinet):
    """As one written for 1.0, which knows only a spin's window and wins."""

    def __init__(self, context):
        super().__init__(context)
        self.calls = []

    def show_spin(self, spin):
        self.calls.append(("show", spin))

    def start(self, spin, automatic):
        self.calls.append(("start", spin))
        self.context.clock.after(self, 0.1, self.finished.emit)

    def stop(self, reel):
        pass


class SteppingCabinet(OldCabinet):
    shows_steps = True

    def start(self, spin, automatic):
        for step in spin.steps:
            self.step_shown.emit(step)
        super().start(spin, automatic)


class FailingCabinet(OldCabinet):
    def paintEvent(self, event):
        if self.calls:
            raise RuntimeError("boom")


def on_cabinet(qtbot, toml, cabinet):
    name = "wheel" if cabinet is None else "mine"
    plugin = SimpleNamespace(luckyqt_cabinets=hookimpl(lambda: {"mine": cabinet or OldCabinet}))
    text = STICKY_GAME.replace("features = [", 'features = [{ kind = "cascade" },')
    round = first_round(toml(text, "plain.toml"), has_steps("fall", "hold"))
    outcomes = FixedOutcomes(spin.stops for spin in round.spins)
    file = toml(f"cabinet = '{name}'\n{text}")
    player = open_window(qtbot, file, plugins=[plugin], outcomes=outcomes)
    player.click("bet_one", "spin")
    return player, round


def test_a_cabinet_for_1_0_gets_the_first_window_and_then_the_result(qtbot, toml):
    player, round = on_cabinet(qtbot, toml, OldCabinet)
    assert {"fall", "win", "hold"} <= {scene.step.kind for scene in scenes(player)}
    calls = player.cabinet.calls
    assert [spin.window for call, spin in calls if call == "start"] == [
        spin.steps[0].window for spin in round.spins
    ]
    for _, spin in calls:
        assert all(spin.window.at(cell) in "abw" for win in spin.wins for cell in win.cells)
    assert calls[-1][1].window == steps_of(round)[-1].window
    assert (player.machine.last_round.won, player.warnings) == (round.won, [])


def test_the_panel_stays_where_a_cabinet_could_not_show_the_result(qtbot, toml):
    plugin = SimpleNamespace(luckyqt_cabinets=hookimpl(lambda: {"mine": OldCabinet}))
    bonus = '{ kind = "bonus", symbol = "s", awards.3 = 1, draw.7 = 1, during = "paid" },'
    file = toml("cabinet = 'mine'\n" + STICKY_GAME.replace("features = [", f"features = [{bonus}"))
    # The wild sticks in the first free spin. The later ones have no step but their landing.
    outcomes = FixedOutcomes([[3, 1, 2], [1, 1, 1], [0, 1, 1], [0, 1, 1]])
    player = open_window(qtbot, file, plugins=[plugin], outcomes=outcomes)
    player.click("bet_one", "spin")
    player.finish_round()
    last = player.machine.last_round.spins[-1]
    assert last.steps[-1].window != last.window and screen_of(player).board.isVisible()
    assert player.machine.last_round.spins[0].wins[0].rule == 1
    assert {win.rule for _, spin in player.cabinet.calls for win in spin.wins} <= {0}


def test_after_free_spins_the_pays_are_those_of_paid_spins_again(qtbot, toml):
    text = STICKY_GAME.replace("rules = [", "rules = [{kind='lines', pays.s.3=77, during='free'},")
    player = open_window(qtbot, toml(text), outcomes=FixedOutcomes([[3, 1, 2], *[[2, 1, 0]] * 3]))
    pays = screen_of(player).pays
    before = pays.grab().toImage()
    player.click("bet_one", "spin")
    while not screen_of(player).round_show.free_spins_begun:
        player.press("Space")
        player.advance(0.3)
    during = pays.grab().toImage()
    player.finish_round()
    assert during != before == pays.grab().toImage()


def test_a_reload_withdraws_the_offer_of_free_spins(qtbot):
    player = open_window(qtbot, "firefly-grove")
    dialog, session = choose(player, "buy"), player.window.session
    session.play(session.loaded)
    assert not dialog.isVisible() and not player.machine.spinning


def test_the_wheel_ends_on_the_last_window(qtbot, toml):
    player, round = on_cabinet(qtbot, toml, None)
    player.finish_round()
    assert player.cabinet.lit_columns() == steps_of(round)[-1].window.columns
    assert (player.machine.last_round.won, player.warnings) == (round.won, [])


def test_a_cabinet_that_shows_steps_gets_whole_spins_and_their_sounds(qtbot, toml, silence):
    player, round = on_cabinet(qtbot, toml, SteppingCabinet)
    assert not [*scenes(player)]
    assert [spin.steps for _, spin in player.cabinet.calls] == [spin.steps for spin in round.spins]
    assert {"burst", "lock"} <= {*silence}


def test_a_cabinet_that_fails_under_a_scene_costs_no_round(qtbot, toml):
    player, round = on_cabinet(qtbot, toml, FailingCabinet)
    next(scenes(player))
    player.cabinet.grab()
    player.finish_round()
    assert player.machine.last_round.won == round.won and "boom" in player.warnings[0]


@pytest.mark.parametrize("cabinet", ["reels", "wheel"])
def test_the_bundled_cabinets_pass_the_check_on_a_machine_with_features(qtbot, toml, cabinet):
    check_cabinet(qtbot, cabinet, toml(STICKY_GAME.replace("3 = 3 }", "3 = 1 }")))


@dataclass
class Swapping(Feature):
    """Every b becomes an a."""

    def land(self, window, play):
        return window.replaced(dict.fromkeys(window.cells("b"), "a"))


def test_a_strangers_feature_is_animated_and_explained(qtbot, toml):
    rules = load_paytable(toml(STICKY_GAME)).rules
    paytable = Paytable(id="x", reels=[[*"baw"]] * 3, rules=rules, features=[Swapping()])
    player = open_window(qtbot, paytable, outcomes=FixedOutcomes([[0, 0, 0]]))
    player.click("bet_one", "spin")
    assert [scene.step.kind for scene in scenes(player)] == ["change", "win"]
    assert (rows_shown(player), player.machine.credits) == ((("a", "a", "a"),), 14)
    assert "Every b becomes an a." in choose(player, "help").page.toPlainText()
