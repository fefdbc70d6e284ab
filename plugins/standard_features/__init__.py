"""The nine standard features. Use them by kind from a paytable file; the classes are private."""

from luckyqt import Feature, hookimpl

from ._bonus import PrizeWheel
from ._cascade import Cascade
from ._chosen_symbol import ChosenSymbol
from ._expand import Expand
from ._hold_and_spin import HoldAndSpin
from ._jackpot import LineJackpot
from ._multiplier import WinMultiplier
from ._mystery import Mystery
from ._sticky import Sticky


@hookimpl
def luckyqt_feature_kinds() -> list[type[Feature]]:
    return [
        *(Mystery, Sticky, Expand, Cascade, WinMultiplier),
        *(PrizeWheel, ChosenSymbol, HoldAndSpin, LineJackpot),
    ]
