"""Other things that a scenario lets a card do: air strikes, demolition, and orders that bring in units."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.m44.actions import CHOOSE, Deed, choice, deed
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex
from core.m44.cards import CARDS, Card
from core.m44.combat.losses import lose_figures
from core.m44.combat.strikes import ChooseTargets, target_groups
from core.m44.dice import Die
from core.m44.effects import PLAIN
from core.m44.events import Cause, Merit, Purpose
from core.m44.medals import award, review
from core.m44.movement.allowance import allowance_of
from core.m44.movement.routes import entry_restriction
from core.m44.movement.travel import halt
from core.m44.referee import Referee
from core.m44.seats import section_names
from core.m44.sides import Side, flank_of, side_of
from core.m44.special_rules import Demolition, Paradrop
from core.m44.specials import arrivals, breakthrough, card_rules, headquarters, mines
from core.m44.specials.arrivals import arrive, has_room
from core.m44.state import CardInPlay, Command, Order, Quota, State
from core.m44.turn.card_orders import admitting
from core.m44.turn.orders import fully_ordered, most_orders
from core.m44.turn.play import is_commanders, open_command, plan, rolls_at_once
from core.m44.units import Recruit, Unit

AIR_STRIKE = Action(CHOOSE, ("air-strike",))
DEEDS = frozenset({Deed.BLOW_BRIDGE, Deed.AIRLIFT, Deed.BRING_ARMOR, Deed.PARADROP})
_ORDERS_ANY_ARMOR = frozenset({Card.DIRECT_FROM_HQ, Card.ARMOR_ASSAULT})
_ORDERS_ANY_INFANTRY = frozenset({Card.DIRECT_FROM_HQ, Card.MOVE_OUT, Card.INFANTRY_ASSAULT})


def options(state: State, command: Command) -> list[Option]:
    """While orders are being given."""
    rules, names = state.scenario.rules, state.board.names
    newcomers = rules.airlifts or rules.armor_breakthrough or state.paradrops
    if not (rules.air_strikes or rules.demolitions or rules.card_swaps or newcomers):
        return []
    listed = [choice(AIR_STRIKE.args[0], phrase("Air strike"))] if _strike_card(state, command) else []
    listed += [
        deed(Deed.BLOW_BRIDGE, names[bridge.at], bridge.at, commits=True)
        for bridge, _ in _demolitions(state, command)
    ]
    listed += use_options(state, command)
    listed += [deed(Deed.PARADROP, names[at], at, commits=True) for at in _drops(state, command)]
    for what, hexes in (
        (Deed.AIRLIFT, _airfields(state, command)),
        (Deed.BRING_ARMOR, _gaps(state, command)),
    ):
        for at in hexes:
            decisive = at in headquarters.changing_hands(state, state.active)
            listed.append(deed(what, names[at], at, commits=decisive))
    return listed


def apply(referee: Referee, command: Command, action: Action) -> None:
    if action == AIR_STRIKE:
        _air_strike(referee, command)
    elif action.verb == CHOOSE:
        command.cards = (plan(referee.state, command.seat, command.cards[0].card, Card(action.args[0])),)
        open_command(referee, command)
    else:
        deeds = {
            Deed.BLOW_BRIDGE: _blow_bridge,
            Deed.AIRLIFT: _airlift,
            Deed.BRING_ARMOR: _bring_armor,
            Deed.PARADROP: _paradrop,
        }
        deeds[Deed(action.args[1])](referee, command, referee.state.board.by_name[action.args[0]])


def use_options(state: State, command: Command) -> list[Option]:
    return [
        choice(
            use,
            phrase("Play it as {card}", card=CARDS[use].name),
            commits=rolls_at_once(state, command.seat, use),
        )
        for use in other_uses(state, command)
    ]


def other_uses(state: State, command: Command) -> list[Card]:
    """What its card may still be played as instead (X-SCN-10). A general cannot play his commander's."""
    if command.shown or len(command.cards) != 1 or _has_ordered(state, command):
        return []
    play = command.cards[0]
    uses = card_rules.other_uses(state.scenario.rules, side_of(command.seat), play.card)
    if play.acts_as in uses or play.air_strike or play.token:
        return []
    return [use for use in uses if not (flank_of(command.seat) and is_commanders(state, use))]


def _has_ordered(state: State, command: Command) -> bool:
    return any(order.seat == command.seat for order in state.orders.values())


def _unspent(state: State, command: Command) -> list[CardInPlay]:
    """Its section cards that still stand for orders, as long as it has given none."""
    if _has_ordered(state, command):
        return []
    live = {section for quota in command.quotas for section in quota.sections}
    return [p for p in command.cards if p.acts_as and CARDS[p.acts_as].flanks and live.issuperset(p.sections)]


def _spend(command: Command, play: CardInPlay) -> None:
    command.quotas = tuple(q for q in command.quotas if not set(q.sections).intersection(play.sections))
    command.on_the_move = 0


def has_air_strikes(state: State, side: Side) -> bool:
    """M-AIR-1, X-NIGHT-3."""
    return not state.visibility and any(
        rule.side is side and (not rule.spotters or _holds_any(state, side, rule.spotters))
        for rule in state.scenario.rules.air_strikes
    )


def _holds_any(state: State, side: Side, hexes: tuple[Hex, ...]) -> bool:
    return any(unit.at in hexes for unit in state.forces(side))


def _strike_card(state: State, command: Command) -> CardInPlay | None:
    side = side_of(command.seat)
    if not has_air_strikes(state, side):
        return None
    recons = [play for play in _unspent(state, command) if play.acts_as and CARDS[play.acts_as].recon]
    return next((p for p in recons if target_groups(state, side, Card.AIR_POWER, p.sections[0])), None)


def _air_strike(referee: Referee, command: Command) -> None:
    play = _strike_card(referee.state, command)
    assert play
    _spend(command, play)
    command.cards = tuple(
        replace(other, air_strike=True) if other is play else other for other in command.cards
    )
    referee.then(ChooseTargets(command.seat, Card.AIR_POWER, play.sections[0]))


def _demolitions(state: State, command: Command) -> Iterator[tuple[Demolition, CardInPlay]]:
    """X-BLOW-1, X-BLOW-3. A side cannot give up its only card."""
    side = side_of(command.seat)
    for bridge in state.scenario.rules.demolitions:
        if (
            bridge.side is side
            and state.field.bridged(bridge.at)
            and (bridge.by_dice or state.armies[side].hand_limit > 1)
            and (not bridge.needs_neighbour or _holds_any(state, side, state.board.neighbours[bridge.at]))
        ):
            sections = _sections_of(state, bridge.at)
            covering = [play for play in _unspent(state, command) if sections.intersection(play.sections)]
            yield from ((bridge, play) for play in covering[:1])


def _blow_bridge(referee: Referee, command: Command, at: Hex) -> None:
    """X-BLOW-2 to X-BLOW-4."""
    state, name = referee.state, referee.name(at)
    bridge, play = next(pair for pair in _demolitions(state, command) if pair[0].at == at)
    _spend(command, play)
    command.cards = tuple(
        replace(other, demolition=True) if other is play else other for other in command.cards
    )
    referee.show_cards()
    if not bridge.by_dice:
        state.armies[bridge.side].hand_limit -= 1
    elif not referee.roll_for(
        bridge.side, Purpose.DEMOLITION, phrase("Blowing up the bridge on {hex}", hex=name), 2, {Die.STAR}
    ):
        return
    state.raze(at)
    referee.note(phrase("The bridge on {hex} is blown up.", hex=name), "X-BLOW-4")
    award(referee, bridge.side, int(bridge.medal), Merit.BRIDGE, at)
    if unit := state.units.get(at):
        lose_figures(referee, unit, unit.figures, Cause.DEMOLITION)
    review(referee)


def _sections_of(state: State, at: Hex) -> set[int]:
    return {number for number, section in enumerate(state.board.sections) if at in section}


def _with_newcomer(state: State, command: Command, at: Hex) -> tuple[Quota, ...] | None:
    """The quotas once a new unit on this hex has taken an order. None if there is no order for it."""
    sections = _sections_of(state, at).intersection(section_names(state, command.seat))
    quotas = admitting(command.quotas, state.next_id, sections)
    taken = fully_ordered(state.orders, command.seat)
    return quotas if sections and most_orders(quotas, taken | {state.next_id}) > len(taken) else None


def _enlist(referee: Referee, command: Command, recruit: Recruit, at: Hex, order: Order) -> Unit:
    state = referee.state
    command.quotas = _with_newcomer(state, command, at) or ()
    state.orders[state.next_id] = order
    return arrive(referee, side_of(command.seat), recruit, at)


def _airfields(state: State, command: Command) -> list[Hex]:
    """T-REI-1."""
    if not any(play.acts_as is Card.DIRECT_FROM_HQ for play in command.cards):
        return []
    side = side_of(command.seat)
    own = [post.at for post in state.scenario.rules.airlifts if post.side is side]
    return [at for at in own if has_room(state, side, Recruit(), at) and _with_newcomer(state, command, at)]


def _airlift(referee: Referee, command: Command, at: Hex) -> None:
    _enlist(referee, command, Recruit(), at, Order(command.seat, moved=True, bar=Restriction.JUST_ARRIVED))


def _orders_any(command: Command, tactics: frozenset[Card]) -> bool:
    """Whether it has a section card, or one of these."""
    return any(
        play.acts_as in tactics or CARDS[play.acts_as].flanks for play in command.cards if play.acts_as
    )


def _drops(state: State, command: Command) -> dict[Hex, Paradrop]:
    """The drops for which an order can be spent now, by their aiming hexes (X-SCN-14)."""
    ready = [drop for drop in arrivals.ready_drops(state) if drop.for_orders]
    if not (ready and _orders_any(command, _ORDERS_ANY_INFANTRY)):
        return {}
    return {drop.center: drop for drop in reversed(ready) if _with_newcomer(state, command, drop.center)}


def _paradrop(referee: Referee, command: Command, at: Hex) -> None:
    state = referee.state
    drop, unit_id = _drops(state, command)[at], state.next_id
    command.quotas = _with_newcomer(state, command, at) or ()
    state.orders[unit_id] = Order(command.seat, moved=True, bar=Restriction.JUST_ARRIVED)
    arrivals.jump(referee, drop, at, 1)
    # A unit that is lost has still used its order.
    state.next_id = unit_id + 1


def _gaps(state: State, command: Command) -> list[Hex]:
    """Where breakthrough armor may come on (X-ABT-1). It keeps out of enemy minefields (our ruling)."""
    side = side_of(command.seat)
    armor = breakthrough.waiting_armor(state, side)
    if not (armor and _orders_any(command, _ORDERS_ANY_ARMOR)):
        return []
    return [
        at
        for at in state.board.baseline(not state.is_bottom(side))
        if has_room(state, side, armor[0], at)
        and not mines.is_hostile(state, side, at)
        and _with_newcomer(state, command, at)
    ]


def _bring_armor(referee: Referee, command: Command, at: Hex) -> None:
    state = referee.state
    recruit, *rest = breakthrough.waiting_armor(state, state.active)
    breakthrough.keep_armor(state, state.active, tuple(rest))
    state.breakthrough_begun = True
    order = Order(command.seat, moved=True, no_overrun=True)
    unit = _enlist(referee, command, recruit, at, order)
    stopped = unit.kind.mobility in state.field.ground[at].hard_stops or at in state.wire or at in state.mines
    bar = entry_restriction(state.field, allowance_of(state, unit, PLAIN), at, at, first_hex=True)
    state.orders[unit.id] = replace(order, stopped=stopped, bar=bar)
    halt(referee, unit)
