"""The order in which the seats play their impulses (F-PACE-1)."""

from collections.abc import Mapping

from core.engine.phrase import phrase
from core.engine.ruleset import SetupOption

STRICT, TOGETHER = "strict", "together"
_SHEET = phrase("the sheet's order")
PACE = SetupOption(
    "pace",
    phrase("together: two waits a turn"),
    # Release 0.1.0 took `quick` for this game too.
    {STRICT: _SHEET, TOGETHER: phrase("together pace"), "quick": _SHEET},
    phrase("At the together pace the commander has one sitting a turn, and then all leaders play at once."),
)


def is_together(choices: Mapping[str, str]) -> bool:
    return choices.get(PACE.name) == TOGETHER
