"""What the host's window says: how the game stands, what has just happened, and how to host."""

from luckyqt.bingo.game.evening import MAX_WARNINGS
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.parts import words
from luckyqt.language import tr, tr_count

_RECENT_BALLS = 5


def describe(view: HostView, with_result: bool = True) -> str:
    result = view.result if with_result and view.phase != "checking" else None
    return words.sentences(words.outcome(result) if result else "", _state(view))


def happenings(earlier: HostView, view: HostView) -> str:
    """Who has joined, and who has cried wolf, between two views."""
    warnings = {seat.number: seat.warnings for seat in earlier.seats}
    sentences = []
    for seat in view.seats:
        if seat.number not in warnings:
            sentences.append(tr("{name} has joined.", name=seat.name))
        elif seat.warnings >= MAX_WARNINGS > warnings[seat.number]:
            sentences.append(
                tr("{name} cried wolf again, and is out of this game.", name=seat.name)
            )
        elif seat.warnings > warnings[seat.number]:
            sentences.append(tr("{name} cried wolf: warning {n}.", name=seat.name, n=seat.warnings))
    return " ".join(sentences)


def _state(view: HostView) -> str:
    match view.phase:
        case "closed":
            return tr("There are no more games.")
        case "checking":
            names = words.listed([*view.claimants, *(card.name for card in view.paper_winners)])
            if view.mode == "paused":
                return tr(
                    "Bingo for {names}! If a paper player has shouted too, press Check Card. "
                    "If not, press Resume.",
                    names=names,
                )
            return tr("Bingo for {names}! Does anyone share the win?", names=names)
        case "waiting" if view.follows_programme:
            left = len(view.programme.games) - view.games_begun
            return tr_count(
                "Press Start Now for the last game.",
                "Press Start Now for the next of {count} games to come.",
                left,
            )
        case "waiting":
            return tr("Waiting for players. To play on paper alone, press Start Now.")
    return words.sentences(tr("Paused.") if view.paused else "", _calling(view))


def _calling(view: HostView) -> str:
    if view.phase == "over":
        return tr("Everyone keeps their seat.")
    if view.phase == "countdown":
        return words.sentences(tr("The game starts soon."), words.goal(view))
    if not view.balls:
        return tr("Ready for the first ball.")
    if view.result:
        return words.next_stage(view)
    text = words.newest_call(view) + "."
    earlier = ", ".join(map(view.ball_name, view.balls[-2 : -2 - _RECENT_BALLS : -1]))
    return words.sentences(text, tr("Before that: {balls}.", balls=earlier)) if earlier else text


def how_to_host() -> dict[str, list[str]]:
    return {
        tr("Before the guests come"): [
            tr(
                "Switch on “Share on the network”. Guests on the same Wi-Fi scan the QR code, or "
                "type the address into a browser or into LuckyQt. If they cannot connect, choose "
                "another address from the list, and let LuckyQt through the firewall."
            ),
            tr(
                "Evening ▸ Programme sets the title, the games and their prizes. Game ▸ Print "
                "Paper Cards is for guests with no phone. View ▸ Audience Window is for a "
                "projector: F11 or a double click makes it fill its screen."
            ),
        ],
        tr("Calling"): [
            tr(
                "With a programme, you start each game. Without one, the first player to join "
                "starts a countdown. Balls come by the timer, or by hand."
            ),
            tr(
                "A claim from a phone or a computer is checked for you. When a paper player "
                "shouts, press Check Card: everything waits until you have checked every card, "
                "and all who have the pattern share the win."
            ),
        ],
        tr("If the computer stops"): [
            tr(
                "Each ball is stored as it is called. Open the host again and choose Resume: "
                "players come back by themselves, with their cards and marks."
            )
        ],
    }
