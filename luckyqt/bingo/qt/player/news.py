"""What the player's window says: how the game stands, and how to play."""

from luckyqt.bingo.game.evening import MAX_WARNINGS
from luckyqt.bingo.game.events import Result
from luckyqt.bingo.game.views import PlayerView
from luckyqt.bingo.qt.parts import words
from luckyqt.language import tr, tr_count


def own_result(view: PlayerView) -> Result | None:
    """Of the game whose cards are on show, and not of the one before."""
    is_current = view.result and (view.result.game == view.game or view.phase == "closed")
    return view.result if is_current else None


def has_won(view: PlayerView) -> bool:
    result = own_result(view)
    return result is not None and any(winner.card in view.cards for winner in result.winners)


def news(
    view: PlayerView, just_warned: bool, has_called: bool, name: str, wanted_cards: int
) -> str:
    """What the information area says. `name` is empty if the player gave none."""
    if view.reconnecting and view.message:
        return words.sentences(view.message, tr("If it is resumed, you will be back in it."))
    if view.reconnecting:
        return tr("The connection dropped. Reconnecting… Your cards and marks are safe.")
    if view.is_in_play and view.warnings >= MAX_WARNINGS:
        return tr_count(
            "You cried wolf, and are out of this game.",
            "You cried wolf {count} times, and are out of this game.",
            MAX_WARNINGS,
        )
    if view.is_in_play and just_warned:
        return tr(
            "You cried wolf! That is warning {count}. At {maximum} you are out.",
            count=view.warnings,
            maximum=MAX_WARNINGS,
        )
    if view.phase == "checking" and has_called:
        return tr("You called bingo! Others may still share the win.")
    if view.phase == "checking":
        return tr("Bingo has been called! If you have it too, press BINGO now.")
    if result := own_result(view):
        return f"{_outcome(view, result)} {_what_follows(view)}"
    if view.phase == "connecting":
        return tr("Looking for the host…")
    if view.phase == "closed":
        return tr("There are no more games.")
    if not view.cards:
        return tr("You are in the queue for the next game.")
    if view.paused:
        return tr("The game is paused.")
    if view.phase == "calling":
        return (
            words.newest_call(view)
            if view.balls
            else words.sentences(tr("Mark your numbers."), words.goal(view))
        )
    return _before_the_start(view, name, wanted_cards)


def _before_the_start(view: PlayerView, name: str, wanted_cards: int) -> str:
    sentences = [tr("Welcome, {name}!", name=view.name) if name else tr("Welcome!")]
    if view.result:
        sentences = [tr("Here are your new cards.")]
    if len(view.cards) < wanted_cards:
        sentences.append(
            tr_count(
                "This host deals {count} card.", "This host deals {count} cards.", len(view.cards)
            )
        )
    is_soon = view.phase == "countdown"
    sentences.append(tr("The game is about to start.") if is_soon else tr("Waiting for the host."))
    return " ".join(sentences)


def _outcome(view: PlayerView, result: Result) -> str:
    if not result.winners:
        return words.outcome(result)
    if not has_won(view):
        return tr("Bingo for {names}.", names=words.winners_of(result))
    won = tr("BINGO! You won!")
    if len(result.winners) > 1:
        won = tr("BINGO! You share the win: {names}.", names=words.winners_of(result))
    return words.sentences(won, words.prize(result.prize))


def _what_follows(view: PlayerView) -> str:
    if view.is_in_play:
        return words.next_stage(view)
    if view.phase == "closed":
        return tr("There are no more games.")
    return tr("Press Clear to play again.") if view.has_ended else tr("You keep your seat.")


def how_to_play() -> dict[str, list[str]]:
    return {
        tr("Joining"): [
            tr(
                "Type your name and the address on the host’s screen, choose how many cards you "
                "want, and press Join the Next Game. You keep your seat from game to game, and a "
                "dropped connection comes back by itself."
            ),
            tr("A practice game needs no host. It is against the computer, and can be paused."),
        ],
        tr("Playing"): [
            tr(
                "Mark each called number on your cards, or let Auto-mark do it if the host allows "
                "that. When a card has the pattern on the sign, press BINGO. Everyone who calls in "
                "the same moment shares the win."
            ),
            tr("Some games have stages: after a win, play goes on for the next pattern."),
            tr("A false call is a warning. The third puts you out of that game."),
        ],
    }
