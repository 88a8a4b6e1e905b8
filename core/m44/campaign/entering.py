"""Bringing a staged unit on for one order: which unit, by which hex, and how far (C-STG-4, C-STG-5)."""

from dataclasses import replace as changed
from functools import cache

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE, MOVE, ORDER, Ask, choice, hex_choice
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex
from core.m44.campaign.carried import Staged
from core.m44.campaign.staging import entry_hexes, lies_in
from core.m44.combat import targeting
from core.m44.effects import EFFECTS
from core.m44.ground import edges
from core.m44.movement.allowance import Allowance, allowance_of
from core.m44.movement.reach import open_ends
from core.m44.movement.routes import Route, entry_restriction, land_routes
from core.m44.movement.travel import halt, hazard_on
from core.m44.previews import MovePreview, OrderPreview
from core.m44.referee import Referee
from core.m44.sides import side_of
from core.m44.specials import headquarters
from core.m44.specials.arrivals import arrive
from core.m44.state import Command, Order, Quota, State
from core.m44.steps import Question
from core.m44.turn import moves
from core.m44.turn.orders import fully_ordered, most_orders, roster
from core.m44.unit_kinds import UNITS, UnitType


def options(state: State, command: Command) -> list[Option]:
    """While orders are being given."""
    return [
        choice(kind, phrase("Bring in reserve: {unit}", unit=UNITS[kind].name))
        for kind, staged in _next_in_line(state, command).items()
        if _ways_in(state, command, staged)
    ]


def is_meant(action: Action) -> bool:
    return action.verb == CHOOSE and len(action.args) == 1 and action.args[0] in tuple(UnitType)


def begin(referee: Referee, command: Command, action: Action) -> None:
    referee.then(ChooseEntry(command.seat, _next_in_line(referee.state, command)[UnitType(action.args[0])]))


def refusal(state: State, command: Command, action: Action) -> Refused:
    if UnitType(action.args[0]) not in _next_in_line(state, command):
        return Refused(phrase("You have no such unit in the staging area."), "C-STG-3")
    return Refused(
        phrase(
            "A staged unit needs an order that lets its class move, and a free hex of your baseline that "
            "the card covers."
        ),
        "C-STG-4",
    )


def _next_in_line(state: State, command: Command) -> dict[UnitType, Staged]:
    """Of each type, a free unit goes before a bought one, which may yet return its token (C-STG-7)."""
    staged = state.armies[side_of(command.seat)].stock.staged
    return {each.recruit.type: each for each in sorted(staged, key=lambda each: not each.bought)}


def _ways_in(state: State, command: Command, staged: Staged) -> dict[Hex, tuple[Quota, ...]]:
    """Each hex by which it can enter, with the quotas once it stands there."""
    taken, newcomer, ways = fully_ordered(state.orders, command.seat), state.next_id, {}
    for at in entry_hexes(state, side_of(command.seat), staged.recruit):
        quotas = tuple(
            replace(
                quota,
                units=quota.units - {staged.id}
                | ({newcomer} if lies_in(state, at, quota.sections) else set()),
            )
            if staged.id in quota.units
            else quota
            for quota in command.quotas
        )
        if quotas and most_orders(quotas, taken | {newcomer}) > len(taken):
            ways[at] = quotas
    return ways


class ChooseEntry(Question, frozen=True):
    staged: Staged

    kind = Ask.ENTRY
    private = True

    def options(self, state: State) -> list[Option]:
        decisive = headquarters.changing_hands(state, state.active)
        hexes = _ways_in(state, state.command(self.seat), self.staged)
        return [hex_choice(state.board.names[at], at, commits=at in decisive) for at in hexes]

    def answer(self, referee: Referee, action: Action) -> None:
        state, side = referee.state, side_of(self.seat)
        command, army, at = state.command(self.seat), state.armies[side], state.board.by_name[action.args[0]]
        command.quotas = _ways_in(state, command, self.staged)[at]
        army.restock(staged=tuple(each for each in army.stock.staged if each != self.staged))
        state.orders[state.next_id] = Order(self.seat)
        referee.then(MoveOn(self.seat, at))
        arrive(referee, side, self.staged.recruit, at, ready=True)

    def explain(self, state: State, action: Action) -> Refused | None:
        hexes = tuple(option.action.args[0] for option in self.options(state))
        reason = phrase(
            "It enters by a free hex of your baseline that the card covers: {hexes}.", hexes=hexes
        )
        return Refused(reason, "C-STG-5")


@cache
def _entering(allowance: Allowance) -> Allowance:
    return changed(allowance, entering=True)


class MoveOn(Question, frozen=True):
    """The rest of the move of which the hex `at` was the first."""

    at: Hex

    kind = Ask.MOVE_ON
    private = True

    def _routes(self, state: State) -> dict[Hex, Route]:
        """With an empty one for stopping where it is."""
        field, at, unit, command = state.field, self.at, state.units[self.at], state.command(self.seat)
        effect = EFFECTS[command.effect]
        allowance = allowance_of(state, unit, effect)
        snagged = at in state.wire or at in state.mines
        stopped = not effect.unhindered and (snagged or edges.stops_hard(field, at, at, allowance.mobility))
        bar = entry_restriction(field, allowance, at, at, first_hex=True)
        here = Route(
            (), 1, stopped=stopped, bar=bar if allowance.move_and_battle else Restriction.MOVED_TOO_FAR
        )
        slowed = field.ground[at].slow_to_leave or edges.stops(field, at, at, allowance.mobility)
        if stopped or (slowed and not effect.unhindered):
            return {at: here}
        routes = land_routes(field, at, _entering(allowance))
        # As with any move, one that rolls or reveals must wait until the other orders are settled.
        waits = roster(state, command).open
        return {at: here} | {
            to: replace(route, stopped=True)
            if not effect.unhindered and (to in state.wire or to in state.mines)
            else route
            for to, route in open_ends(state, unit, effect, routes).items()
            if not (waits and self._is_final(state, route))
        }

    def _is_final(self, state: State, route: Route) -> bool:
        unit = state.units[self.at]
        return bool(hazard_on(state, unit, route.path)) or headquarters.moves_a_card(state, unit, route.path)

    def options(self, state: State) -> list[Option]:
        unit, names, listed = state.units[self.at], state.board.names, []
        menu = (names[self.at],)
        for to, route in self._routes(state).items():
            ready = not (route.bar or targeting.unfit(state, unit, to))
            if route.path:
                preview = MovePreview(route.path, ready, route.close_only, hazard_on(state, unit, route.path))
                listed.append(
                    Option(Action(MOVE, (*menu, names[to])), menu, self._is_final(state, route), preview)
                )
            else:
                listed.append(Option(Action(ORDER, menu), menu, False, OrderPreview(to, ready)))
        return listed

    def answer(self, referee: Referee, action: Action) -> None:
        state = referee.state
        unit, route = state.units[self.at], self._routes(state)[state.board.by_name[action.args[-1]]]
        if route.path:
            moves.follow(referee, state.command(self.seat), unit, route)
        else:
            state.orders[unit.id] = Order(self.seat, moved=True, stopped=route.stopped, bar=route.bar)
            halt(referee, unit)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.at,)

    def explain(self, state: State, action: Action) -> Refused | None:
        return Refused(
            phrase(
                "First finish the reserve's move. {hex} was its first hex, and roads add nothing. "
                "It can end on: {hexes}.",
                hex=state.board.names[self.at],
                hexes=tuple(state.board.names[to] for to in self._routes(state)),
            ),
            "C-STG-5",
        )
