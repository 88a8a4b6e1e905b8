"""Listing the legal orders, and saying why another is not legal (F-OPEN-23)."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import ClassVar

from core.engine.decision import Action, Option
from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt
from core.fof.campaign.skills import with_skill
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, US
from core.fof.orders.order import NO_TARGET, Command, Order, named_unit, read_target
from core.fof.orders.platoon import PlatoonOrder
from core.fof.previews import OrderPreview, Target
from core.fof.state import State
from core.fof.units.unit import Unit
from core.fof.vehicles.gunnery import kill_chance

_TYPED_AS_MOVE = (OrderKind.MOVE, OrderKind.MOVE_WITHIN, OrderKind.DRIVE)
_KINDS = {str(kind): kind for kind in OrderKind}
_MOST_QUOTED = 12


# The same few hundred actions are listed again after every order.
@lru_cache(maxsize=4096)
def action_for(tag: str, kind: OrderKind, target: Target) -> Action:
    if kind in _TYPED_AS_MOVE:
        return Action("move", (tag, *target.words))
    return Action("order", (tag, str(kind), *target.words))


def some_of(words: Sequence[str]) -> tuple[str, ...]:
    return (*words[:_MOST_QUOTED], "…") if len(words) > _MOST_QUOTED else tuple(words)


def no_such_change(listed: Sequence[tuple[str, ...]], typed: tuple[str, ...], rule: str) -> Refused:
    """It offers what could stand in place of the first typed word that does not fit, after the one before."""
    nearest: list[str] = []
    for good in range(len(typed) + 1):
        alike = (words for words in listed if words[good:] and words[:good] == typed[:good])
        nearest = [" ".join(words[: good + 1][-2:]) for words in alike] or nearest
    changes = some_of(list(dict.fromkeys(nearest))) or ("–",)
    return Refused(phrase("That change is not allowed. Choose from: {changes}.", changes=changes), rule)


class Menu(ABC):
    """The orders open to the players at one moment."""

    orders: ClassVar[Sequence[Order]]
    # Why an order of the other menu is not on this one.
    out_of_phase: ClassVar[Refused]

    def __init__(self, state: State) -> None:
        self.state = state
        self._tense = any(not card.face_up or card.unspotted for card in state.cards) or bool(
            state.side(ENEMY)
        )

    @abstractmethod
    def command(self, order: Order, unit: Unit) -> Command | Refused:
        """Who gives the order, or why nobody can. Its target is not yet considered."""

    def options(self, unit: Unit, among: Sequence[Order] | None = None) -> Iterator[Option]:
        for order in self.orders if among is None else among:
            if order.concerns(self.state, unit) and isinstance(command := self.command(order, unit), Command):
                for target in order.legal_targets(command):
                    yield self.option(order, command, target)

    def option(self, order: Order, command: Command, target: Target) -> Option:
        kind, unit = order.kind, command.unit
        tags: tuple[str, ...] = ()
        chances: tuple[float, ...] = ()
        cards: int | None = 0
        chance: float | None = 1.0
        if isinstance(order, PlatoonOrder):
            members = order.members(command, target)
            tags = tuple(member.unit.tag for member in members)
            if attempts := [
                attempt for member in members if (attempt := _attempt(order.each, member, target))
            ]:
                cards = sum(attempt.cards for attempt in attempts)
                chances = tuple(attempt.chance for attempt in attempts)
                chance = fmean(chances)
        elif attempt := _attempt(order, command, target):
            cards, chance = (None, None) if attempt.secret else (attempt.cards, attempt.chance)
        elif kind is OrderKind.SHOOT:
            cards, chance = 1, kill_chance(self.state, unit, named_unit(self.state, target))
        warnings = tuple(self.warnings(order, command, target))
        preview = OrderPreview(
            kind, unit.tag, target, self.cost(order), cards, chance, tags, warnings, chances
        )
        commits = cards != 0 or self.commits(order, command, target)
        return Option(action_for(unit.tag, kind, target), (unit.tag, str(kind)), commits, preview)

    def cost(self, order: Order) -> int:
        return order.kind.cost

    def warnings(self, order: Order, command: Command, target: Target) -> Iterable[Phrase]:
        return order.warnings(command, target)

    def commits(self, order: Order, command: Command, target: Target) -> bool:
        return order.stirs and (self._tense or self.state.map[target.at or command.unit.at].mines)

    def why_not(self, unit: Unit) -> list[tuple[OrderKind, Refused]]:
        """Each order that would suit the unit but is missing from its menu, with the reason."""
        missing = []
        for order in self.orders:
            if order.concerns(self.state, unit):
                command = self.command(order, unit)
                if isinstance(command, Refused):
                    missing.append((order.kind, command))
                elif not order.legal_targets(command):
                    missing.append((order.kind, _why_no_target(order, command)))
        return missing

    def read(self, action: Action) -> tuple[Order, Command, Target]:
        """What a typed order means. Raises `Refused` unless it is legal, or wrong only in its target."""
        if action.verb not in ("order", "move") or not action.args:
            raise _how_to_type()
        unit = us_unit(self.state, action.args[0])
        if action.verb == "order" and len(action.args) == 1:
            raise self._why_no_order(unit)
        target = read_target(action.args[1 if action.verb == "move" else 2 :])
        kind = self._move_kind(unit, target) if action.verb == "move" else _KINDS.get(action.args[1])
        if kind is None:
            known = some_of(list(dict.fromkeys(option.path[1] for option in self.options(unit))))
            reason = phrase(
                'There is no action "{typed}". {unit} can: {actions}.',
                typed=quoted(action.args[1]),
                unit=unit.tag,
                actions=known or ("–",),
            )
            raise Refused(reason)
        order = next((order for order in self.orders if order.kind is kind), None)
        if kind is OrderKind.EXHORT:
            raise Refused(phrase("Exhort is offered right after a failed attempt."), kind.rule)
        if order is None and unit.ready and kind in (OrderKind.DRIVE, OrderKind.SHOOT):
            reason = phrase(
                "{unit} is activated. It acts in the vehicle phase, after the last impulse.", unit=unit.tag
            )
            raise Refused(reason, "F-VEH-2")
        if order is None:
            raise Refused(self.out_of_phase.reason, self.out_of_phase.rule)
        if not order.concerns(self.state, unit):
            raise order.refuse(
                phrase("{action}: that does not apply to {unit}.", action=kind.label, unit=unit.tag)
            )
        command = self.command(order, unit)
        if isinstance(command, Refused):
            raise command
        return order, command, target

    def explain(self, action: Action) -> Refused:
        try:
            order, command, target = self.read(action)
        except Refused as refusal:
            return refusal
        legal = order.legal_targets(command)
        if target in legal:
            proper = action_for(command.unit.tag, order.kind, target)
            return order.refuse(phrase("Type that order as {command}", command=str(proper)))
        if refusal_now := self._why_not_this(order, command, target):
            return refusal_now
        if not legal:
            return _why_no_target(order, command)
        if legal == [NO_TARGET]:
            return order.refuse(phrase("{action} takes no target.", action=order.kind.label))
        return order.refuse(
            phrase("Name one of these: {targets}.", targets=some_of([" ".join(t.words) for t in legal]))
        )

    def _why_no_order(self, unit: Unit) -> Refused:
        """The order's name has been left out."""
        refusals = [refusal for _, refusal in self.why_not(unit)]
        return _commonest(refusals) if refusals and not any(self.options(unit)) else _how_to_type()

    def _why_not_this(self, order: Order, command: Command, target: Target) -> Refused | None:
        if reason := _why_meaningless(self.state, target):
            return order.refuse(reason)
        shapes = {_shape(candidate) for candidate in order.targets(command)} | set(
            _USUAL_SHAPES.get(order.kind, ())
        )
        return order.target_refusal(command, target) if _shape(target) in shapes else None

    def _move_kind(self, unit: Unit, target: Target) -> OrderKind:
        if unit.vehicle:
            return OrderKind.DRIVE
        return OrderKind.MOVE_WITHIN if target.at == unit.at else OrderKind.MOVE


def _attempt(order: Order, command: Command, target: Target) -> Attempt | None:
    return with_skill(command.state, command.unit, order.kind, order.attempt(command, target))


def _how_to_type() -> Refused:
    return Refused(phrase("Give an order as /order UNIT ACTION TARGET or /move UNIT CARD, or type /end."))


def us_unit(state: State, tag: str) -> Unit:
    unit = state.tagged(tag)
    if unit is None or unit.side is not US:
        tags = tuple(unit.tag for unit in state.side(US))
        raise Refused(
            phrase('The company has no unit "{typed}". It has: {tags}.', typed=quoted(tag), tags=tags)
        )
    return unit


def _shape(target: Target) -> tuple[bool, ...]:
    return tuple(map(bool, (target.at, target.units, target.agency, target.shell, target.item, target.team)))


# So that these get a precise reason even when nothing like them is on offer.
_USUAL_SHAPES = {
    kind: [_shape(read_target(example.split())) for example in examples]
    for kind, examples in {
        OrderKind.SPOT: ["1.1"],
        OrderKind.CALL_FOR_FIRE: ["mortars he 1.1"],
        OrderKind.GRENADE: ["1.1a", "e1"],
    }.items()
}


def _why_meaningless(state: State, target: Target) -> Phrase | None:
    if target.at and target.at not in state.map:
        return phrase("There is no card at {card}.", card=str(target.at))
    if target.at and target.cover and state.map[target.at].cover_lettered(target.cover) is None:
        return phrase(
            '{card} has no cover marker "{letter}".', card=str(target.at), letter=quoted(target.cover)
        )
    for tag in target.units:
        if state.tagged(tag) is None:
            return phrase('"{typed}" is not a card or a unit in play.', typed=quoted(tag))
    return None


def _why_no_target(order: Order, command: Command) -> Refused:
    refusals = [
        refusal for target in order.targets(command) if (refusal := order.target_refusal(command, target))
    ]
    return _commonest(refusals) if refusals else order.refuse(order.no_target)


def _commonest(refusals: Sequence[Refused]) -> Refused:
    """The rule that bars most serves for all."""
    rules = [refusal.rule for refusal in refusals]
    return max(refusals, key=lambda refusal: rules.count(refusal.rule))
