"""The slot machine in a terminal: a line in, an answer out."""

import sys
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from luckyqt.engine.errors import LuckyQtError, MoveError, did_you_mean
from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.paytable import buy_of
from luckyqt.engine.paytable.translated import TranslatedPaytable
from luckyqt.engine.prizes import shown_name
from luckyqt.engine.round import Round, Spin, credits_of
from luckyqt.engine.window import Window
from luckyqt.language import tr
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.steps.script import cues_of

_COMMANDS = "bet, max, reset, spin, {buy}stop N, add N, stats, quit"


class TextGame:
    def __init__(self, machine: SlotMachine) -> None:
        self._machine = machine
        self._hidden_round: Round | None = None
        self._told_round: Round | None = None
        # In English the terminal has the symbols' own names, which scripts may read.
        self._is_translated = isinstance(machine.paytable, TranslatedPaytable)
        self.commands = _COMMANDS.format(buy="buy, " if buy_of(machine.paytable) else "")

    def answer(self, line: str) -> dict[str, Any]:
        """Make the move on `line`, and describe the machine after it."""
        machine, words, error = self._machine, line.lower().split(), None
        try:
            self._move(words)
        except LuckyQtError as refusal:
            error = str(refusal)
        last = machine.last_round
        answer: dict[str, Any] = {
            "credits": machine.credits,
            "bet": machine.bet,
            "spinning": machine.spinning,
            "window": last.spins[0].window.rows if last else None,
            "won": last.won if last else 0,
            "error": error,
        }
        if machine.jackpots:
            answer["jackpots"] = machine.jackpots
        if words == ["stats"]:
            totals = machine.statistics
            net = totals.average_net
            average = float(net) if abs(net) < sys.float_info.max else round(net)
            answer |= {"wins": totals.wins, "losses": totals.losses, "average_net": average}
        return answer

    def greeting(self) -> str:
        recovered = [tr("Your last round was finished for you:")] * bool(self._machine.last_round)
        return "\n".join([*recovered, *self._news(), self._meters()])

    def in_words(self, answer: dict[str, Any]) -> str:
        lines = [answer["error"]] if answer["error"] else []
        if "wins" in answer:
            totals = tr(
                "Wins {wins}, losses {losses}, average net {net} credits a game.",
                wins=answer["wins"],
                losses=answer["losses"],
                net=round(answer["average_net"], 2),
            )
            lines.append(totals)
        return "\n".join([*lines, *self._news(), self._meters()])

    def _move(self, words: list[str]) -> None:
        machine = self._machine
        match words:
            case ["bet"]:
                machine.bet_one()
            case ["max"]:
                machine.bet_max()
            case ["reset"]:
                machine.reset_bet()
            case ["spin"]:
                self._hidden_round = machine.spin()
            case ["buy"]:
                self._hidden_round = machine.buy()
            case ["stop", *rest]:
                machine.stop(_number("stop", rest) - 1)
            case ["add", *rest]:
                machine.add_credits(_number("add", rest))
            case ["stats"]:
                pass
            case _:
                line = " ".join(words)
                raise MoveError(
                    tr("“{line}” is not one of: {commands}.", line=line, commands=self.commands)
                    + did_you_mean(line, self.commands.split(", "))
                )

    def _news(self) -> list[str]:
        """The reels while they turn, and a finished round once."""
        machine, last = self._machine, self._machine.last_round
        if machine.spinning and self._hidden_round:
            round = self._hidden_round
            price = tr("The free spins cost {n}.", n=round.stake)
            is_new = round.bought and len(machine.turning_reels) == len(machine.paytable.reels)
            return [price] * is_new + self._draw(round.spins[0].window)
        if last is None or last is self._told_round:
            return []
        self._told_round = last
        lines = [*self._draw(last.spins[0].window), *self._tell(last.spins[0], last.bet)]
        for number, spin in enumerate(last.spins[1:], 1 + last.bought):
            lines += self._summary(spin, number, last.bet)
        if last.spins[-1].free:
            lines.append(tr("Free spins played: {n}.", n=sum(spin.free for spin in last.spins)))
        lines.append(tr("You won {won}.", won=last.won) if last.won else tr("No win."))
        return [*filter(None, [*lines, captions.ending(last)])]

    def _summary(self, spin: Spin, number: int, bet: int) -> Iterator[str]:
        """Of a later free spin, on a machine with features."""
        paytable = self._machine.paytable
        if paytable.features:
            yield tr("Free spin {number}: {won}", number=number, won=credits_of(spin, bet))
            told = (
                step
                for step in spin.steps
                if step.pay or step.kind in ("choice", "award", "jackpot")
            )
            yield from ("  " + captions.step_in_words(paytable, step, bet) for step in told)

    def _tell(self, spin: Spin, bet: int) -> Iterator[str]:
        """Each step, and the window whenever it has changed. Respins show only their last."""
        shown = spin.window
        for cue, following in zip_longest(cues := [*cues_of(spin, bet, shown, {})], cues[1:]):
            step = cue.step
            if step.kind == "win":
                for win in step.wins:
                    yield f"  {self._named(win.name)}: {win.credits * step.multiplier * bet}"
            elif step.kind != "land" and self._machine.paytable.features:
                yield "  " + captions.step_in_words(self._machine.paytable, step, bet)
            if step.window != shown and not (following and following.step.kind == "respin"):
                shown = step.window
                yield from self._draw(shown)

    def _named(self, name: str) -> str:
        return shown_name(self._machine.paytable, name) if self._is_translated else name

    def _draw(self, window: Window) -> list[str]:
        symbols = self._machine.paytable.symbols
        labels = {name: art.label if self._is_translated else name for name, art in symbols.items()}
        width = max(map(len, labels.values()))
        turning = self._machine.turning_reels
        return [
            " ".join(
                f"[ {'~' * width if reel in turning else labels[symbol]:^{width}} ]"
                for reel, symbol in enumerate(row)
            )
            for row in window.rows
        ]

    def _meters(self) -> str:
        machine = self._machine
        own = tr("Credits {credits}, bet {bet}", credits=machine.credits, bet=machine.bet)
        return ", ".join(
            [own, *(f"{self._named(name)} {n}" for name, n in machine.jackpots.items())]
        )


def _number(command: str, words: list[str]) -> int:
    try:
        (word,) = words
        return int(word)
    except ValueError:
        raise MoveError(
            tr("“{command}” needs one whole number, as in “{command} 2”.", command=command)
        ) from None
