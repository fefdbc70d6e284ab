"""The slot machine in a terminal: a line in, an answer out."""

import sys
from typing import Any

from luckyqt.engine.errors import LuckyQtError, MoveError, did_you_mean
from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.round import Round
from luckyqt.language import tr

COMMANDS = "bet, max, reset, spin, stop N, add N, stats, quit"


class TextGame:
    def __init__(self, machine: SlotMachine) -> None:
        self._machine = machine
        self._hidden_round: Round | None = None
        self._told_round: Round | None = None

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
            case ["stop", *rest]:
                machine.stop(_number("stop", rest) - 1)
            case ["add", *rest]:
                machine.add_credits(_number("add", rest))
            case ["stats"]:
                pass
            case _:
                line = " ".join(words)
                raise MoveError(
                    tr("“{line}” is not one of: {commands}.", line=line, commands=COMMANDS)
                    + did_you_mean(line, COMMANDS.split(", "))
                )

    def _news(self) -> list[str]:
        """The reels while they turn, and a finished round once."""
        machine, last = self._machine, self._machine.last_round
        if machine.spinning and self._hidden_round:
            return self._draw(self._hidden_round)
        if last is None or last is self._told_round:
            return []
        self._told_round = last
        lines = self._draw(last)
        lines += [f"  {win.name}: {win.credits * last.bet}" for win in last.spins[0].wins]
        if len(last.spins) > 1:
            lines.append(tr("Free spins played: {n}.", n=len(last.spins) - 1))
        return [*lines, tr("You won {won}.", won=last.won) if last.won else tr("No win.")]

    def _draw(self, round: Round) -> list[str]:
        width = max(map(len, self._machine.paytable.symbols))
        turning = self._machine.turning_reels
        return [
            " ".join(
                f"[ {'~' * width if reel in turning else symbol:^{width}} ]"
                for reel, symbol in enumerate(row)
            )
            for row in round.spins[0].window.rows
        ]

    def _meters(self) -> str:
        return tr(
            "Credits {credits}, bet {bet}", credits=self._machine.credits, bet=self._machine.bet
        )


def _number(command: str, words: list[str]) -> int:
    try:
        (word,) = words
        return int(word)
    except ValueError:
        raise MoveError(
            tr("“{command}” needs one whole number, as in “{command} 2”.", command=command)
        ) from None
