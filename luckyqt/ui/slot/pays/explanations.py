"""A machine's rules and features in words, for the pays panel and for Help."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from luckyqt.engine.paytable import FreeSpins, Paytable, SymbolArt, jackpots_of, lineup_of, parts_of
from luckyqt.engine.paytable.free_spins import trigger_of
from luckyqt.engine.prizes import notes_of
from luckyqt.engine.rules import Note
from luckyqt.language import tr, tr_count


class Explanations(NamedTuple):
    notes: list[Note]
    art: dict[str, SymbolArt]
    """For all that the notes give as their symbols. A note's own image has become one."""


def explanations(paytable: Paytable) -> Explanations:
    notes, art = _notes(paytable), dict(paytable.symbols)
    for place, note in enumerate(notes):
        if note.image and not note.symbols:
            art[str(note.image)] = SymbolArt(note.title, note.image)
            notes[place] = replace(note, symbols=(str(note.image),))
    return Explanations(notes, art)


def _notes(paytable: Paytable) -> list[Note]:
    notes = [*_of_parts(paytable)]
    if paytable.free_spins:
        notes += _of_free_spins(paytable, paytable.free_spins)
    if paytable.max_win:
        text = tr(
            "A round pays at most {n:,} times its bet, and free spins end on reaching that.",
            n=paytable.max_win,
        )
        if not paytable.free_spins:
            text = tr("A round pays at most {n:,} times its bet.", n=paytable.max_win)
        if jackpots_of(paytable):
            text += " " + tr("A jackpot comes on top.")
        notes.append(Note(text, tr("Largest win")))
    return notes


def parts_in_play(paytable: Paytable, free: bool) -> set[int]:
    lineup = lineup_of(paytable, free and paytable.free_spins is not None)
    return {index for index, _ in (*lineup.rules, *lineup.features)}


def _of_parts(paytable: Paytable) -> Iterator[Note]:
    """What a rule for paid spins and one for free spins both say is said once."""
    sorts: dict[Note, set[bool]] = {}
    in_play = {free: parts_in_play(paytable, free) for free in (False, True)}
    for index, part in enumerate(parts_of(paytable)):
        if applies := {free for free in in_play if index in in_play[free]}:
            for note in notes_of(paytable, part):
                sorts.setdefault(note, set()).update(applies)
    for note, applies in sorts.items():
        if len(applies) == 1:
            only = tr("In free spins only.") if True in applies else tr("In paid spins only.")
            note = replace(note, text=f"{note.text} {only}")
        yield note


def _of_free_spins(paytable: Paytable, free: FreeSpins) -> Iterator[Note]:
    trigger = trigger_of(free)
    name = paytable.label(*trigger.counted_symbols)
    sentences = [*_awards(free.awards, name), trigger.which_reels(), trigger.how_counted()]
    if free.multiplier > 1:
        sentences.append(tr("Their wins count × {factor}.", factor=free.multiplier))
    if free.retrigger and free.retrigger_awards is None:
        sentences.append(tr("More can be won while they last."))
    elif free.retrigger:
        sentences += (
            tr("While they last, land {n} to win {spins:,} more.", n=count, spins=spins)
            for count, spins in sorted((free.retrigger_awards or {}).items())
            if spins
        )
    yield Note(" ".join(filter(None, sentences)), tr("Free spins"), trigger.counted_symbols)
    if free.buy:
        text = tr_count(
            "Go straight to {count} free spin, for {price:,} times your bet.",
            "Go straight to {count} free spins, for {price:,} times your bet.",
            free.buy.spins,
            price=free.buy.price,
        )
        yield Note(text, tr("Buy"), trigger.counted_symbols)


def _awards(awards: Mapping[int, int], name: str) -> list[str]:
    paying = sorted((count, spins) for count, spins in awards.items() if spins)
    if not paying:
        return []
    (count, spins), *others = paying
    first = tr_count(
        "Land {n} × {name} to win {count} free spin.",
        "Land {n} × {name} to win {count} free spins.",
        spins,
        n=count,
        name=name,
    )
    return [first, *(tr("Land {n} to win {spins:,}.", n=n, spins=more) for n, more in others)]
