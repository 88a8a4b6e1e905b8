"""An impulse: giving orders one at a time, and then saving what is left (F-3.3s)."""

from collections.abc import Iterator, Mapping, Sequence

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.fof.charts.phases import Section
from core.fof.charts.terms import US
from core.fof.charts.units import STAFF as STAFF_RANKS
from core.fof.command.chain import FAR_REACHING, headquarters, most_saved, seat_of, spendable, why_not_command
from core.fof.events import ImpulseBegan, ImpulseEnded, OrderGiven
from core.fof.orders.catalogue import IMPULSE_ORDERS
from core.fof.orders.eligibility import note_order, why_unfit
from core.fof.orders.headquarters import Rebuild
from core.fof.orders.menu import Menu
from core.fof.orders.order import Command, Order
from core.fof.orders.platoon import PlatoonOrder
from core.fof.previews import Choice, Question, Target
from core.fof.questions import END, PASS, Asker, Options, passing
from core.fof.referee import Referee
from core.fof.standing_orders import STAFF, setting
from core.fof.state import State
from core.fof.steps import Impulse, Perform, Refresh
from core.fof.units.unit import Unit


class ImpulseMenu(Menu):
    orders = IMPULSE_ORDERS
    out_of_phase = Refused(
        phrase("That is done in the vehicle phase. Activate the unit for it first."), "F-VEH-2"
    )

    def __init__(self, state: State, impulse: Impulse) -> None:
        super().__init__(state)
        self.impulse = impulse
        self.hq = state.unit(impulse.hq)
        self.left = spendable(state, impulse)
        able = [self.hq] if self.hq else [hq for hq in headquarters(state) if not hq.flipped]
        self._originators = sorted(able, key=lambda hq: -hq.experience.bonus)

    def all_options(self) -> Iterator[Option]:
        """To save time, orders that are sure to be refused are not tried."""
        state, hq = self.state, self.hq
        affordable = [order for order in self.orders if order.kind.cost <= self.left]
        far_reaching = [order for order in affordable if order.kind in FAR_REACHING]
        for unit in state.side(US) + state.waiting_runners:
            yield from self.options(
                unit, far_reaching if hq and why_not_command(state, hq, unit) else affordable
            )

    def command(self, order: Order, unit: Unit) -> Command | Refused:
        if self.impulse.passed_to not in (0, unit.platoon):
            return Refused(
                phrase("Commands that were passed to a platoon are for its own units."), "F-PACE-4"
            )
        if self.hq is None and not order.in_general_initiative:
            return Refused(phrase("That cannot be done in general initiative."), "F-CMD-5")
        if refusal := self._why_too_dear(order.kind.cost) or why_unfit(self.state, self.impulse, order, unit):
            return refusal
        if self.hq is None and not order.starred:
            command = Command(self.state, unit, unit)
            return order.refusal(command) or command
        return self._through_the_chain(order, unit)

    def commits(self, order: Order, command: Command, target: Target) -> bool:
        return self._gives_itself_up(order, command) or super().commits(order, command, target)

    def warnings(self, order: Order, command: Command, target: Target) -> Iterator[Phrase]:
        if self._gives_itself_up(order, command):
            yield phrase("Its own impulse ends with that, and its commands are lost.")
        yield from order.warnings(command, target)

    def _gives_itself_up(self, order: Order, command: Command) -> bool:
        return isinstance(order, Rebuild) and command.unit is self.hq

    def _through_the_chain(self, order: Order, unit: Unit) -> Command | Refused:
        """In general initiative, the most experienced HQ that can gives a starred order."""
        refusal = None
        for hq in self._originators:
            command = Command(self.state, hq, unit)
            refusal = why_not_command(self.state, hq, unit, order.kind) or order.refusal(command)
            if order.starred and hq.flipped:
                refusal = Refused(phrase("An HQ on its fire-team side cannot do that."), "F-CMD-4")
            if refusal is None:
                return command
        if refusal and self.hq:
            return refusal
        return Refused(phrase("No HQ that is in touch with it can give that order now."), "F-CMD-5")

    def _why_too_dear(self, cost: int) -> Refused | None:
        if cost <= self.left:
            return None
        if cost <= self.impulse.commands:
            return Refused(
                phrase("That would go over the limit on commands spent in one impulse."), "F-CMD-3"
            )
        reason = counted(
            "That costs {n} command, with {left} left.",
            "That costs {n} commands, with {left} left.",
            cost,
            left=self.left,
        )
        return Refused(reason, "F-3.3s")


def end_impulse(referee: Referee, impulse: Impulse) -> None:
    hq = referee.state.unit(impulse.hq)
    saved = min(impulse.commands, most_saved(referee.state, hq))
    if hq:
        hq.saved = saved
    referee.tell(ImpulseEnded(hq.who if hq else None, impulse.spent, saved, impulse.commands - saved))


def pay(impulse: Impulse, cost: int) -> None:
    impulse.commands -= cost
    impulse.spent += cost


def waiting_staff(state: State) -> list[Unit]:
    return [hq for hq in headquarters(state) if hq.rank in STAFF_RANKS and not hq.done]


def begin_staff_initiative(referee: Referee, hq: Unit) -> Impulse:
    """F-3.3.2c."""
    referee.tell(ImpulseBegan(hq.who, 1, saved=hq.saved))
    impulse = Impulse(hq.id, hq.saved + 1)
    hq.saved, hq.done = 0, True
    return impulse


def _staff_options(state: State, impulse: Impulse) -> Iterator[Option]:
    """Staff draw no card for initiative, so the first begins unasked, and may still give way to another."""
    others = waiting_staff(state) if state.section is Section.STAFF_INITIATIVE else []
    # Only to a junior, or two could give way to each other for ever.
    for hq in [] if impulse.spent else [hq for hq in others if hq.rank < state.existing(impulse.hq).rank]:
        yield Option(Action("impulse", (hq.tag,)), preview=Choice(phrase("{hq} goes first", hq=hq.tag)))
    if others:
        yield passing(phrase("Staff save their commands"))


def _staff_instead(referee: Referee, impulse: Impulse, action: Action) -> None:
    state = referee.state
    if action == PASS:
        end_impulse(referee, impulse)
        for hq in waiting_staff(state):
            end_impulse(referee, begin_staff_initiative(referee, hq))
        return
    first, chosen = state.existing(impulse.hq), state.tagged(action.args[0])
    assert chosen
    first.saved, first.done = max(0, impulse.commands - 1), False
    referee.then(begin_staff_initiative(referee, chosen))


class Orders(Asker[Impulse]):
    def question(self, step: Impulse) -> Question:
        return Question.ORDERS

    def moot(self, state: State, step: Impulse) -> bool:
        """An HQ that gave itself up, to rebuild another, loses its commands (F-CMD-4)."""
        return step.hq is not None and state.unit(step.hq) is None

    def prompt(self, state: State, step: Impulse) -> Phrase:
        left = spendable(state, step)
        if hq := state.unit(step.hq):
            return counted("{hq} may spend {n} command.", "{hq} may spend {n} commands.", left, hq=hq.tag)
        return counted(
            "General initiative: {n} command for any unit.",
            "General initiative: {n} commands for any units.",
            left,
        )

    def options(self, state: State, step: Impulse) -> Options:
        hq = state.unit(step.hq)
        if state.turn < state.mission.turns and (saved := min(step.commands, most_saved(state, hq))):
            label = counted("Save {n} command", "Save {n} commands", saved)
        elif step.passed_to and step.commands + step.kept:
            label = phrase("Hand back to the commander")
        else:
            label = phrase("End the impulse") if hq else phrase("End the turn")
        ending = Option(END, commits=True, preview=Choice(label))
        return {
            seat_of(state, step): [
                *ImpulseMenu(state, step).all_options(),
                *_staff_options(state, step),
                ending,
            ]
        }

    def answer(self, referee: Referee, step: Impulse, seat: str, action: Action) -> None:
        if action == END:
            lent, step.commands, step.kept, step.passed_to = step.passed_to, step.commands + step.kept, 0, 0
            if lent and spendable(referee.state, step):
                referee.then(step)
            else:
                end_impulse(referee, step)
            return
        if action.verb in ("pass", "impulse"):
            _staff_instead(referee, step, action)
            return
        referee.then(step)
        order, command, target = ImpulseMenu(referee.state, step).read(action)
        platoon = order.members(command, target) if isinstance(order, PlatoonOrder) else []
        each = order.each if isinstance(order, PlatoonOrder) else order
        pay(step, order.kind.cost)
        referee.state.requests = [
            one
            for one in referee.state.open_requests
            if not one.granted_by(order.kind, command.unit.tag, target)
        ]
        note_order(step, order, command.unit)
        for member in platoon:
            note_order(step, each, member.unit)
        hq = None if step.hq is None else command.hq.who
        tags = tuple(member.unit.tag for member in platoon)
        referee.tell(OrderGiven(order.kind, hq, command.unit.who, target, order.kind.cost, tags))
        parts = (Perform(each.kind, member.hq.id, member.unit.id, target) for member in platoon or [command])
        referee.then(*parts, Refresh())

    def explain(self, state: State, step: Impulse, seat: str, action: Action) -> Refused:
        if action.verb == "impulse":
            return Refused(phrase("An impulse is under way. Give its orders, or type /end."), "F-3.3s")
        return ImpulseMenu(state, step).explain(action)

    def standing(self, state: State, options: Sequence[Option], orders: Mapping[str, str]) -> Action | None:
        return END if state.section is Section.STAFF_INITIATIVE and setting(STAFF, orders) == "save" else None
