"""Why a host turns a client away. The code travels, and each client has its own words for it."""

from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.game.events import Refused
from luckyqt.language import speaking, tr, tr_count


class RefusalError(BingoError):
    def __init__(self, code: str, limit: int | None = None) -> None:
        self.event = refusal(code, limit)
        super().__init__(in_words(code, limit))


def refusal(code: str, limit: int | None = None) -> Refused:
    with speaking("en"):  # What is sent does not depend on the host's language.
        return Refused(message=in_words(code, limit), code=code, limit=limit)


def in_words(code: str, limit: int | None) -> str:
    """Empty for a code that only a later release knows."""
    if code == "cards" and limit is not None:
        return tr_count(
            "This host allows {count} card.", "This host allows 1 to {count} cards.", limit
        )
    return refusal_texts().get(code, "").replace("{limit}", str(limit))


def refusal_texts() -> dict[str, str]:
    limit = "{limit}"
    return {
        "no_name": tr("You need a name to join."),
        "full": tr("The game is full: it takes {limit}.", limit=limit),
        "crowded_address": tr(
            "One device may have {limit} of the seats, and no more. The host can allow more.",
            limit=limit,
        ),
        "locked": tr("The host has locked the room."),
        "no_more_games": tr("The host is running no more games."),
        "unknown_seat": tr("The host no longer has your game."),
        "removed": tr("The host has removed you from the game."),
        "replaced": tr("Your seat is now in use in another window."),
        "closed": tr("The host has closed the game."),
        "old_client": tr(
            "This game needs a newer LuckyQt. Update it, or open the host’s address in a browser."
        ),
        "version": tr(
            "This host speaks protocol 1 to {limit}. Use the same release of LuckyQt.", limit=limit
        ),
    }
