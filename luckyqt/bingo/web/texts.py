"""Every word that a guest reads or hears on the page, in the language that is being spoken."""

from luckyqt.bingo.cards.bundled_patterns import bundled_patterns, pattern_title
from luckyqt.bingo.cards.variants import VARIANTS
from luckyqt.bingo.game.refusals import refusal_texts
from luckyqt.language import tr


def fixed_texts() -> dict[str, str]:
    """For each `$key` in `index.html`."""
    return {
        "lucky_bingo": tr("Lucky Bingo"),
        "needs_script": tr("Turn JavaScript on in your browser to play."),
        "loading": tr("Loading… If nothing happens, reload the page."),
        "your_name": tr("Your name"),
        "number_of_cards": tr("Number of cards"),
        "join": tr("Join the Game"),
        "last_calls": tr("Earlier calls"),
        "your_cards": tr("Your cards"),
        "called_numbers": tr("Called numbers"),
        "board": tr("Board"),
        "bingo": tr("BINGO!"),
        "auto_mark": tr("Auto-mark"),
        "small_cards": tr("Small Cards"),
        "leave": tr("Leave"),
        "really_leave": tr("Leave, and give up your seat and your cards?"),
        "stay": tr("Keep Playing"),
    }


def script_texts() -> dict[str, str]:
    """For `say` in `words.js`, which fills the placeholders in."""
    refusals = {f"refused_{code}": text for code, text in refusal_texts().items()}
    return _labels() | _news() | _results() | refusals | _pattern_titles()


def _pattern_titles() -> dict[str, str]:
    """By the English title too, as a host can give a bundled pattern's name to one of its own."""
    patterns = (pattern for variant in VARIANTS for pattern in bundled_patterns(variant).values())
    return {
        f"pattern {pattern.name} {pattern.title}": title
        for pattern in patterns
        if (title := pattern_title(pattern)) != pattern.title
    }


def _labels() -> dict[str, str]:
    return {
        "card": tr("Card {number}", number="{number}"),
        "row": tr("Row {row}", row="{row}"),
        "free": tr("FREE"),
        "free_square": tr("Free square"),
        "winning_square": tr("{square}, a winning square", square="{square}"),
        "current_ball": tr("Current ball: {ball}", ball="{ball}"),
        "call": tr("Call {count}", count="{count}"),
        "game": tr("Game {number}", number="{number}"),
        "stage": tr("Stage {number} of {count}", number="{number}", count="{count}"),
        "prize": tr("Prize: {prize}", prize="{prize}"),
        "to_win": tr("To win: {pattern}.", pattern="{pattern}"),
        "squares_of_row": tr("Row {row}: columns {columns}.", row="{row}", columns="{columns}"),
        "for_example": tr("For example: {squares}", squares="{squares}"),
        "warnings": tr("Warnings: {count} of {maximum}", count="{count}", maximum="{maximum}"),
        "playing_as": tr("You are playing as {name}.", name="{name}"),
        "none_called": tr("No ball has been called yet."),
        "ready": tr("Ready"),
        "starts_in": tr("Starts in"),
        "starts_in_time": tr("Starts in {time}", time="{time}"),
        "play_here": tr("Play Here"),
        "join_again": tr("Join Again"),
    }


def _news() -> dict[str, str]:
    return {
        "looking": tr("Looking for the host…"),
        "joining": tr("Finding you a seat…"),
        "reconnecting": tr("The connection dropped. Reconnecting… Your cards and marks are safe."),
        "claim_waits": tr("Reconnecting… Your BINGO will be sent as soon as you are back."),
        "queued": tr("You are in the queue for the next game."),
        "welcome": tr("Welcome, {name}!", name="{name}"),
        "waiting": tr("The host will start the game."),
        "countdown": tr("The game is about to start."),
        "paused": tr("The host has paused the game."),
        "checking": tr("Bingo has been called! If you have it too, press BINGO now."),
        "checking_yours": tr("You called bingo! Your card is being checked."),
        "checking_others": tr("Bingo has been called!"),
        "warned": tr(
            "You cried wolf! That is warning {count}. At {maximum} you are out.",
            count="{count}",
            maximum="{maximum}",
        ),
        "out": tr("You cried wolf too often, and are out of this game. You can still watch."),
        "too_late": tr("That call came too late. It does not count as a warning."),
        "missed": tr("Called while you were away: {balls}.", balls="{balls}"),
        "new_cards": tr("You have new cards."),
        "stay_seated": tr("Stay here for the next game."),
        "no_more_games": tr("That was the last game. Thank you for playing!"),
    }


def _results() -> dict[str, str]:
    return {
        "you_won": tr("BINGO! You won!"),
        "you_share": tr("BINGO! You share the win: {names}.", names="{names}"),
        "others_won": tr("Bingo for {names}!", names="{names}"),
        "nobody_won": tr("Nobody won this time."),
        "more_names": tr("{names} (+{count})", names="{names}", count="{count}"),
        "holder": tr("{name} (card {number})", name="{name}", number="{number}"),
        "winner": tr("Winner: {name}", name="{name}"),
        "play_on": tr("Keep your cards. Next: {pattern}.", pattern="{pattern}"),
        "last_won": tr("The last game went to {names}.", names="{names}"),
        "last_not_won": tr("Nobody won the last game."),
    }
