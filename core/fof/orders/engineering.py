"""Engineers clear a path through mines (F-UNIT-10)."""

from collections.abc import Iterable

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, Outcome
from core.fof.board import movement
from core.fof.charts.orders import OrderKind
from core.fof.events import Change, UnitChanged
from core.fof.fire.basic import stop_firing
from core.fof.orders.catches import mines_on
from core.fof.orders.order import INFANTRY, Command, Order
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit


class ClearMines(Order):
    kind = OrderKind.CLEAR_MINES
    takers = INFANTRY
    stirs = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.type.engineers and state.map[unit.at].mines

    def refusal(self, command: Command) -> Refused | None:
        unit = command.unit
        if not unit.finds_mines:
            return self.refuse(phrase("Engineers need good order and two steps for this."))
        return movement.why_stuck(unit) or movement.why_not_infiltrate(unit)

    def attempt(self, command: Command, target: Target) -> Attempt:
        return movement.infiltrating(command.state, command.unit)

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return mines_on(command.state, command.unit.at)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        stop_firing(state, unit)
        unit.exposed = not outcome.success
        movement.check_mines(referee, unit, blundered=not outcome.success)
        # A mine that another unit has set off this turn still strikes it.
        if outcome.success and not unit.mined:
            state.map[unit.at].mines = False
            referee.tell(UnitChanged(unit.who, Change.CLEARED_MINES))
