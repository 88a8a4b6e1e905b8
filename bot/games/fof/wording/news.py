"""What is news in a run of events, and how much each piece matters. Things of one kind share a line."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import groupby
from typing import NamedTuple

from bot.games.fof.wording import names
from bot.games.fof.wording.hits import fate
from bot.games.fof.wording.sentences import sentence
from core.engine.event import Event
from core.engine.phrase import Fact, Phrase, phrase
from core.fof import events as e
from core.fof.charts.awards import Award
from core.fof.charts.hq_events import EnemyEvent, FriendlyEvent
from core.fof.charts.items import Line
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section, phase_of
from core.fof.charts.readings import CombatResult, VehicleResult
from core.fof.charts.terms import ENEMY, US, Vof
from core.fof.grid import Place
from core.fof.view import View


class Weight(IntEnum):
    """What is kept first, when a report is too long."""

    ENDING = auto()
    CONTACT = auto()
    # What will strike this turn, unless the players do something about it.
    DANGER = auto()
    HIT = auto()
    PIN = auto()
    # What the players can no longer do: a jammed gun, a cut line.
    SETBACK = auto()
    OBJECTIVE = auto()
    EVENT = auto()
    THREAT = auto()
    ADVANCE = auto()
    UNITS = auto()
    ALL_CLEAR = auto()
    ORDERS = auto()


class News(NamedTuple):
    weight: Weight
    words: Phrase
    turn: int = 0


# Within one stage of a turn, causes come before their effects.
_STORY = (
    Weight.ORDERS,
    Weight.EVENT,
    Weight.ADVANCE,
    Weight.ALL_CLEAR,
    Weight.CONTACT,
    Weight.THREAT,
    Weight.DANGER,
    Weight.HIT,
    Weight.PIN,
    Weight.SETBACK,
    Weight.UNITS,
    Weight.OBJECTIVE,
    Weight.ENDING,
)

_WEIGHTS: dict[type[Event], Weight] = {
    e.LeaderDown: Weight.ENDING,
    e.Requested: Weight.EVENT,
    e.CommandsPassed: Weight.EVENT,
    e.BrokeThrough: Weight.CONTACT,
    e.MinesFound: Weight.CONTACT,
    e.Captured: Weight.HIT,
    e.ControlReached: Weight.OBJECTIVE,
    e.Adjusted: Weight.EVENT,
    e.TacticChanged: Weight.EVENT,
    e.ActivationFailed: Weight.EVENT,
    e.UnitLeft: Weight.UNITS,
    e.CasualtiesRemoved: Weight.UNITS,
}
# These are told by the event that earned them.
_QUIET_AWARDS = (Award.PRISONER, Award.ENEMY_CASUALTY, Award.EVACUATED, Award.GRENADE, Award.ROUTE_POINT)
NO_EVENT = (None, FriendlyEvent.QUIET, EnemyEvent.QUIET)
_SUDDEN = (Vof.SNIPER, Vof.GRENADE, Vof.DEMOLITION, Vof.FLAME, Vof.NEAR_MISS, Vof.MINE)
_SETBACKS = (e.Change.JAMMED, e.Change.OUT_OF_AMMO, e.Change.ARRIVED, e.Change.HEAT, e.Change.CLEARED_MINES)


def news(events: Sequence[Event], view: View) -> list[News]:
    """In the order in which it happened. Last comes what is still going on."""
    turn = view.turn - sum(isinstance(event, e.TurnBegan) for event in events)
    fire, story = _fire_worth_telling(events, view), []
    for _, group in groupby(events, _stage):
        stage = list(group)
        turn += sum(isinstance(event, e.TurnBegan) for event in stage)
        found = [
            *_ending(stage),
            *_contacts(stage, view),
            *(News(weight, sentence(event)) for event in stage if (weight := _weight(event, view))),
            *_blows(stage),
            *_hits(stage),
            *_setbacks(stage),
            *_pins(stage, view),
            *_enemy_fire([one for one in fire if any(one is event for event in stage)], view),
            *_moves(stage),
            *_awards(stage),
            *_orders(stage),
        ]
        story += [one._replace(turn=turn) for one in sorted(found, key=lambda one: _STORY.index(one.weight))]
    return [*story, *(one._replace(turn=view.turn) for one in _friendly_fire(view))]


def _stage(event: Event) -> str:
    """A section of the sequence, but all the impulses of a turn are told as one."""
    if isinstance(event, e.TurnBegan) or not isinstance(event, e.Happened):
        return ""
    commanding = phase_of(event.phase) == phase_of(Section.GENERAL_INITIATIVE)
    return Section.GENERAL_INITIATIVE if commanding else event.phase


def _ending(events: Sequence[Event]) -> Iterator[News]:
    """The title says whether the mission is won."""
    for event in events:
        if isinstance(event, e.MissionEnded):
            yield News(
                Weight.ENDING, phrase("{why} Score: {score}.", why=event.ending.label, score=event.score)
            )


def _weight(event: Event, view: View) -> Weight | None:
    match event:
        case e.UnspottedChanged(present=False):
            return Weight.UNITS
        case e.ActivationFailed() if view.event is FriendlyEvent.RADIO_TROUBLE:
            # The event's own line has said so.
            return None
        case e.VehicleAttacked() if event.result is not VehicleResult.MISSED:
            return Weight.HIT
        case e.VehicleAttacked() if event.firer:
            return Weight.UNITS
        case e.FriendlyEventChecked() | e.EnemyEventChecked() if event.happened not in NO_EVENT:
            return Weight.EVENT
        case e.FireMissionPlaced() | e.MarkerPlaced() if event.side is ENEMY and _yet_to_strike(event, view):
            return Weight.DANGER
        case e.FireMissionPlaced() if event.short or (event.side is ENEMY and not event.pending):
            return Weight.THREAT
        case e.FireMissionLanded():
            return Weight.THREAT if event.side is ENEMY else Weight.UNITS
        case e.LineChanged(line=Line.CUT):
            return Weight.SETBACK
    return _WEIGHTS.get(type(event))


def _yet_to_strike(event: e.FireMissionPlaced | e.MarkerPlaced, view: View) -> bool:
    """In a defence the enemy acts before the orders, so the company can still get out of the way."""
    card = view.card(event.at)
    if card is None:
        return False
    if isinstance(event, e.FireMissionPlaced):
        return event.pending and any(shell.pending and shell.side is ENEMY for shell in card.shells)
    tags = {unit.tag for unit in event.units}
    return any(marker.vof is event.vof and tags.intersection(marker.units) for marker in card.markers)


def _fire_worth_telling(events: Sequence[Event], view: View) -> list[e.FireOpened]:
    """Each new line of enemy fire once, if it goes on or is the cause of a pin or a hit."""
    opened: dict[tuple[Place, Place], e.FireOpened] = {}
    told: dict[tuple[Place, Place], e.FireOpened] = {}
    for event in events:
        if isinstance(event, e.FireOpened) and event.side is ENEMY:
            opened[event.origin, event.target] = event
        elif isinstance(event, e.FireStopped) and event.side is ENEMY:
            opened.pop((event.origin, event.target), None)
        elif isinstance(event, e.CombatResolved) and event.result is not CombatResult.MISS:
            told |= {line: fire for line, fire in opened.items() if fire.target == event.unit.at}
    for fire in view.fire:
        if fire.side is ENEMY and (line := (fire.origin, fire.target)) in opened:
            told.setdefault(line, opened[line])
    return list(told.values())


def _enemy_fire(opened: Sequence[e.FireOpened], view: View) -> Iterator[News]:
    live = {(fire.origin, fire.target) for fire in view.fire if fire.side is ENEMY}
    lines: dict[bool, list[Phrase]] = {True: [], False: []}
    for fire in opened:
        words = phrase("{name} ({facts})", name=_line_of_fire(fire), facts=fire.vof.label)
        lines[(fire.origin, fire.target) in live].append(words)
    if lines[True]:
        yield News(Weight.THREAT, phrase("🔥 The enemy opens fire: {lines}.", lines=tuple(lines[True])))
    if lines[False]:
        yield News(
            Weight.THREAT, phrase("A burst of enemy fire, now over: {lines}.", lines=tuple(lines[False]))
        )


def _line_of_fire(fire: e.FireOpened) -> Phrase:
    if fire.origin == fire.target:
        return phrase("point blank on {card}", card=str(fire.target))
    return _aimed(str(fire.origin), str(fire.target))


def _friendly_fire(view: View) -> Iterator[News]:
    """It is told for as long as it lasts, since only an order ends it (F-FIRE-4)."""
    held = {unit.at for unit in view.units if unit.side is US}
    for fire in view.fire:
        basic = fire.pdf and fire.vof is not Vof.GRENADE
        if basic and fire.side is US and fire.target in held and not view.winner:
            words = phrase(
                "⚠️ Our own fire from {origin} is falling on our troops on {target}.",
                origin=str(fire.origin),
                target=str(fire.target),
            )
            yield News(Weight.DANGER, words)


def _contacts(events: Sequence[Event], view: View) -> Iterator[News]:
    checks = [event for event in events if isinstance(event, e.ContactChecked)]
    made = [check for check in checks if check.contact and not check.no_package]
    if made:
        cards = tuple(f"{check.at} ({check.letter.upper()})" for check in made)
        yield News(Weight.CONTACT, phrase("⚠️ Contact on {cards}!", cards=cards))
    if quiet := tuple(sorted({str(check.at) for check in checks if check not in made})):
        yield News(Weight.ALL_CLEAR, phrase("No contact on {cards}.", cards=quiet))
    if spotted := [unit for event in events if isinstance(event, e.Spotted) for unit in event.units]:
        units = tuple(
            phrase("{tag} ({kind}) on {card}", tag=unit.tag.upper(), kind=unit.type.name, card=str(unit.at))
            for unit in spotted
        )
        yield News(Weight.CONTACT, phrase("👁 Spotted: {units}.", units=units))
    hidden = {event.at for event in events if isinstance(event, e.UnspottedChanged) and event.present}
    if cards := tuple(str(card.at) for card in view.cards if card.unspotted and card.at in hidden):
        yield News(Weight.CONTACT, phrase("❓ Unspotted enemy on {card}.", card=cards))
    marked = {event.at for event in events if isinstance(event, e.ContactMarkerPlaced)}
    cards = tuple(str(card.at) for card in view.cards if card.contacts and card.at in marked)
    if cards and view.turn > 1:
        yield News(Weight.THREAT, phrase("New contact markers on {cards}.", cards=cards))


def _blows(events: Sequence[Event]) -> Iterator[News]:
    """What hit or pinned our men, where no line of fire or of shells tells it and no marker stays."""
    harm = (
        one for one in events if isinstance(one, e.CombatResolved) and one.result is not CombatResult.MISS
    )
    blows = dict.fromkeys(
        (one.vof, one.unit.at) for one in harm if one.unit.side is US and one.vof in _SUDDEN
    )
    for vof, at in blows:
        yield News(Weight.THREAT, phrase("💥 {fire} on {card}.", fire=vof.label, card=str(at)))


def _hits(events: Sequence[Event]) -> Iterator[News]:
    """Ours by card. The enemy's share one line, and the map marks where they are."""
    ours: dict[Place, list[Phrase]] = {}
    theirs: list[Phrase] = []
    for event in events:
        if isinstance(event, e.HitTaken):
            hit = fate(event, _tag(event.unit))
            (ours.setdefault(event.unit.at, []) if event.unit.side is US else theirs).append(hit)
    for at, hits in ours.items():
        yield News(Weight.HIT, phrase("🩸 Hit on {card}: {units}.", card=str(at), units=tuple(hits)))
    if theirs:
        yield News(Weight.HIT, phrase("🎯 Enemy hit: {units}.", units=tuple(theirs)))


def _setbacks(events: Sequence[Event]) -> Iterator[News]:
    for change in _SETBACKS:
        if units := [one.unit for one in events if isinstance(one, e.UnitChanged) and one.change is change]:
            ours = change is not e.Change.ARRIVED and any(unit.side is US for unit in units)
            yield News(
                Weight.SETBACK if ours else Weight.UNITS,
                phrase("{name}: {what}.", name=change.label, what=_tags(units)),
            )


def _pins(events: Sequence[Event], view: View) -> Iterator[News]:
    combat = [event for event in events if isinstance(event, e.CombatResolved)]
    pinned = [one.unit for one in combat if one.result is CombatResult.PIN and not one.was_pinned]
    freed = [one.unit for one in combat if one.result is CombatResult.MISS and one.was_pinned]
    freed += [event.unit for event in events if isinstance(event, e.Unpinned)]
    pinned_now = {unit.tag: unit.pinned for unit in view.units}
    if tags := _tags(who for who in pinned if pinned_now.get(who.tag)):
        yield News(Weight.PIN, phrase("📌 Pinned: {units}.", units=tags))
    if tags := _tags(who for who in freed if pinned_now.get(who.tag) is False):
        yield News(Weight.UNITS, phrase("No longer pinned: {units}.", units=tags))


def _moves(events: Sequence[Event]) -> Iterator[News]:
    """Those that no player ordered."""
    moves = [event for event in events if isinstance(event, e.Moved) and event.to != event.unit.at]
    if advances := tuple(_step(move) for move in moves if move.unit.side is ENEMY and not move.retreat):
        yield News(Weight.ADVANCE, phrase("The enemy moves: {moves}.", moves=advances))
    if retreats := tuple(_step(move) for move in moves if move.retreat):
        yield News(Weight.UNITS, phrase("Retreating: {moves}.", moves=retreats))


def _step(move: e.Moved) -> Phrase:
    return _aimed(_tag(move.unit), str(move.to))


def _awards(events: Sequence[Event]) -> Iterator[News]:
    points: Counter[Award] = Counter()
    for event in events:
        if isinstance(event, e.Awarded) and event.award not in _QUIET_AWARDS:
            points[event.award] += event.points
    if points:
        earned = tuple(
            phrase("{source} {value}", source=award.label, value=names.signed(total))
            for award, total in points.items()
        )
        yield News(Weight.OBJECTIVE, phrase("⭐ Points: {awards}.", awards=earned))


def _orders(events: Sequence[Event]) -> Iterator[News]:
    """Each kind of order that cost a command or a vehicle's action, with how the attempts went."""
    if activated := [event.hq.tag for event in events if isinstance(event, e.HqActivated) and event.by]:
        yield News(Weight.ORDERS, phrase("▸ Activated: {units}.", units=names.tags(activated)))
    orders: list[tuple[e.OrderGiven, list[bool]]] = []
    for event in events:
        if isinstance(event, e.OrderGiven) and event.kind is not OrderKind.EXHORT:
            orders.append((event, []))
        elif orders and isinstance(event, e.Attempted) and event.unit.side is US and not event.response:
            if event.exhorted:
                del orders[-1][1][-1:]
            orders[-1][1].append(event.success)
    kinds: dict[OrderKind, list[Phrase]] = {}
    for order, outcomes in orders:
        acted = order.cost or order.phase is Section.VEHICLES
        if acted and order.kind not in (OrderKind.ACTIVATE, OrderKind.WAIT):
            tag, target = order.unit.tag.upper(), names.target_parts(order.target)
            given = _aimed(tag, target) if target else phrase("{name}", name=tag)
            marks = "".join("✅" if success else "❌" for success in outcomes)
            kinds.setdefault(order.kind, []).append(
                phrase("{order} {marks}", order=given, marks=marks) if marks else given
            )
    for kind, all_given in kinds.items():
        units = tuple(names.so_many(given, times) for given, times in Counter(all_given).items())
        yield News(Weight.ORDERS, phrase("▸ {order}: {units}.", order=kind.label, units=units))


def _aimed(subject: Phrase | str, target: Fact) -> Phrase:
    return phrase("{subject} → {target}", subject=subject, target=target)


def _tag(unit: e.Who) -> Phrase | str:
    return unit.tag.upper() or names.described(unit)


def _tags(units: Iterable[e.Who]) -> tuple[Phrase | str, ...]:
    """Ours first. The enemy's all begin with E, which says whose they are."""
    return tuple(dict.fromkeys(map(_tag, sorted(units, key=lambda unit: unit.side is ENEMY))))
