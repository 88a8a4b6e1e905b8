"""Carrying out an order that has been paid for, and the questions that can come up on the way."""

from collections.abc import Mapping, Sequence

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.fof.attempts import Attempt, Outcome, try_for
from core.fof.campaign.skills import draw_on_skill
from core.fof.charts.orders import OrderKind
from core.fof.charts.readings import success_chance
from core.fof.charts.terms import US
from core.fof.command.chain import headquarters, seat_of, spendable, why_not_command
from core.fof.events import Moved, OrderGiven
from core.fof.fire.indirect import can_be_shelled, place_mission
from core.fof.grid import Place, neighbours
from core.fof.orders.catalogue import ORDERS
from core.fof.orders.impulse import pay
from core.fof.orders.menu import action_for
from core.fof.orders.order import NO_TARGET, Command
from core.fof.previews import Choice, OrderPreview, Question
from core.fof.questions import PASS, Asker, Options, choice, passing
from core.fof.referee import Referee
from core.fof.standing_orders import ASK, EXHORT, setting
from core.fof.state import State
from core.fof.steps import ChooseBattalionFire, ChooseStorey, Impulse, OfferExhort, Perform

_BATTALION_FIRE_CARDS = 2


def _command(state: State, step: Perform) -> Command:
    return Command(state, state.existing(step.hq), state.existing(step.unit))


def _impulse(state: State) -> Impulse:
    assert state.impulse
    return state.impulse


def _seat(state: State) -> str:
    return seat_of(state, _impulse(state))


def perform(referee: Referee, step: Perform) -> None:
    order, command = ORDERS[step.kind], _command(referee.state, step)
    attempt = draw_on_skill(referee, command.unit, step.kind, order.attempt(command, step.target))
    outcome = try_for(referee, step.kind, command.unit, attempt, finish=False)
    if not outcome.success and not outcome.jammed and _can_exhort(referee.state, step):
        referee.then(OfferExhort(step))
    else:
        referee.finish_draw()
        order.carry_out(referee, command, step.target, outcome)


def _can_exhort(state: State, step: Perform) -> bool:
    impulse, unit = state.impulse, state.existing(step.unit)
    if impulse is None or not spendable(state, impulse):
        return False
    originators = headquarters(state) if impulse.hq is None else [state.existing(impulse.hq)]
    return any(not hq.flipped and not why_not_command(state, hq, unit, step.kind) for hq in originators)


class Exhort(Asker[OfferExhort]):
    """F-ACT-2."""

    def question(self, step: OfferExhort) -> Question:
        return Question.EXHORT

    def prompt(self, state: State, step: OfferExhort) -> Phrase:
        unit = state.existing(step.failed.unit)
        return phrase("Exhort {unit}? It costs one command and draws one more card.", unit=unit.tag)

    def options(self, state: State, step: OfferExhort) -> Options:
        unit, attempt = state.existing(step.failed.unit), self._attempt(state, step)
        chance = success_chance(attempt.wanted, 1, attempt.spoiler)
        preview = OrderPreview(OrderKind.EXHORT, unit.tag, NO_TARGET, OrderKind.EXHORT.cost, 1, chance)
        exhort = Option(action_for(unit.tag, OrderKind.EXHORT, NO_TARGET), commits=True, preview=preview)
        return {_seat(state): [exhort, passing(phrase("Let it fail"))]}

    def answer(self, referee: Referee, step: OfferExhort, seat: str, action: Action) -> None:
        state, failed = referee.state, step.failed
        command, outcome = _command(state, failed), Outcome(0)
        if action != PASS:
            impulse, kind = _impulse(state), OrderKind.EXHORT
            pay(impulse, kind.cost)
            hq = None if impulse.hq is None else command.hq.who
            referee.tell(OrderGiven(kind, hq, command.unit.who, NO_TARGET, kind.cost))
            attempt = self._attempt(state, step)
            extra = attempt._replace(cards=min(1, attempt.cards), modifiers=())
            outcome = try_for(referee, failed.kind, command.unit, extra, exhorted=True)
        referee.finish_draw()
        ORDERS[failed.kind].carry_out(referee, command, failed.target, outcome)

    def standing(self, state: State, options: Sequence[Option], orders: Mapping[str, str]) -> Action | None:
        wish = setting(EXHORT, orders)
        return None if wish == ASK else options[0].action if wish == "always" else PASS

    def _attempt(self, state: State, step: OfferExhort) -> Attempt:
        attempt = ORDERS[step.failed.kind].attempt(_command(state, step.failed), step.failed.target)
        assert attempt
        return attempt


class UpperStorey(Asker[ChooseStorey]):
    """F-TER-6."""

    def question(self, step: ChooseStorey) -> Question:
        return Question.UPPER_STOREY

    def prompt(self, state: State, step: ChooseStorey) -> Phrase:
        return phrase(
            "The building has an upper storey. Does {unit} go up?", unit=state.existing(step.unit).tag
        )

    def options(self, state: State, step: ChooseStorey) -> Options:
        return {_seat(state): [choice(phrase("Go up"), "up", commits=True), passing(phrase("Stay below"))]}

    def answer(self, referee: Referee, step: ChooseStorey, seat: str, action: Action) -> None:
        if action != PASS:
            unit = referee.state.existing(step.unit)
            unit.cover = step.upstairs
            row = referee.state.map[unit.at].covers[step.upstairs].type
            referee.tell(Moved(unit.who, unit.at, row.kind, unit.exposed, title=row.title))


class BattalionFire(Asker[ChooseBattalionFire]):
    """F-IND-3."""

    def question(self, step: ChooseBattalionFire) -> Question:
        return Question.BATTALION_FIRE

    def moot(self, state: State, step: ChooseBattalionFire) -> bool:
        return len(step.added) == _BATTALION_FIRE_CARDS or not self._cards(state, step)

    def prompt(self, state: State, step: ChooseBattalionFire) -> Phrase:
        return phrase("The whole battalion can fire. Shell a card next to {card} too?", card=str(step.at))

    def options(self, state: State, step: ChooseBattalionFire) -> Options:
        cards = [
            Option(Action("choose", (str(at),)), preview=Choice(phrase("Shell {card}", card=str(at)), at=at))
            for at in self._cards(state, step)
        ]
        return {_seat(state): [*cards, passing(phrase("No more"))]}

    def answer(self, referee: Referee, step: ChooseBattalionFire, seat: str, action: Action) -> None:
        if action != PASS and (place := Place.named(action.args[0])):
            step.added.append(place)
            place_mission(referee, US, step.agency, step.shell, place)
            referee.then(step)

    def _cards(self, state: State, step: ChooseBattalionFire) -> list[Place]:
        return [at for at in neighbours(step.at) if can_be_shelled(state, at) and at not in step.added]
