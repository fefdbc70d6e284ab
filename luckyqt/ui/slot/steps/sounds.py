"""The name of each step's sounds."""

from luckyqt.engine.features import Bonus, Respin
from luckyqt.ui.slot.steps.cue import Cue

_AS_IT_STARTS = {
    "change": "reveal",
    "expand": "grow",
    "hold": "lock",
    "win": "win",
    "fall": "burst",
    "climb": "climb",
}
_AS_IT_IS_REVEALED = {
    "fall": "fall",
    "award": "award",
    "multiply": "climb",
    "bonus": "award",
    "choice": "reveal",
    "jackpot": "jackpot",
}


def sound_as_it_starts(cue: Cue, is_still: bool) -> str:
    """With reduced motion nothing turns, and so nothing is heard to."""
    step = cue.step
    if step.kind == "respin":
        return "lock" if cue.coins is None else "respin"
    if step.kind == "choice" or (isinstance(step.effect, Bonus) and step.effect.wheel[1:]):
        return "" if is_still else "wheel"
    return _AS_IT_STARTS.get(step.kind, "")


def sound_as_it_is_revealed(cue: Cue) -> str:
    effect = cue.step.effect
    if isinstance(effect, Respin) and cue.coins is not None:
        return "coin" if len(effect.coins) > len(cue.coins) else "stop"
    if isinstance(effect, Bonus) and not effect.credits:
        return "stop"
    return _AS_IT_IS_REVEALED.get(cue.step.kind, "")
