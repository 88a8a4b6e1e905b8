"""The short report: what changed comes first, and what does not fit is left to Details."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from bot.narration.fof import names
from bot.narration.fof.sentences import sentence
from bot.narration.language import Say
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.fof import events as e
from core.fof.grid import Place
from core.fof.tables.awards import Award
from core.fof.tables.hq_events import EnemyEvent, FriendlyEvent
from core.fof.tables.items import Line
from core.fof.tables.orders import OrderKind
from core.fof.tables.phases import Section
from core.fof.tables.readings import CombatResult, VehicleResult
from core.fof.tables.terms import ENEMY, US, Vof
from core.fof.view import View


class Weight(IntEnum):
    """The order of a report, and of what is kept when it is too long."""

    ENDING = auto()
    CONTACT = auto()
    # What will strike this turn, unless the players do something about it.
    DANGER = auto()
    HIT = auto()
    PIN = auto()
    OBJECTIVE = auto()
    EVENT = auto()
    THREAT = auto()
    UNITS = auto()
    ALL_CLEAR = auto()
    ORDERS = auto()


class News(NamedTuple):
    weight: Weight
    words: Phrase


_WEIGHTS: dict[type[Event], Weight] = {
    e.MissionEnded: Weight.ENDING,
    e.BrokeThrough: Weight.CONTACT,
    e.MinesFound: Weight.CONTACT,
    e.Spotted: Weight.CONTACT,
    e.HitTaken: Weight.HIT,
    e.Captured: Weight.HIT,
    e.ControlReached: Weight.OBJECTIVE,
    e.Adjusted: Weight.EVENT,
    e.TacticChanged: Weight.EVENT,
    e.ActivationFailed: Weight.EVENT,
    e.FireMissionLanded: Weight.THREAT,
    e.UnitLeft: Weight.UNITS,
    e.CasualtiesRemoved: Weight.UNITS,
}
# These are told by the event that earned them.
_QUIET_AWARDS = (Award.PRISONER, Award.ENEMY_CASUALTY, Award.EVACUATED, Award.GRENADE, Award.ROUTE_POINT)
_NO_EVENT = (None, FriendlyEvent.QUIET, EnemyEvent.QUIET)
_SETBACKS = (e.Change.JAMMED, e.Change.OUT_OF_AMMO, e.Change.ARRIVED)
# Too slight for a panel. The log and Details have them.
_SLIGHT = (e.RandomNumber, e.Reshuffled, e.ImpulseEnded, e.CoverRevealed, e.TerrainRevealed, e.TurnBegan)


def report(events: Sequence[Event], view: View, say: Say, room: int) -> str:
    news = [News(weight, sentence(event)) for event in events if (weight := _weight(event, view))]
    news += (*_gathered(events, view), *_awards(events), *_orders(events))
    news += (*_enemy_fire(events, view), *_friendly_fire(view))
    lines = [say(one.words) for one in sorted(news, key=lambda one: one.weight)]
    return _within(list(dict.fromkeys(lines)), say, room)


def just_now(events: Sequence[Event], view: View, say: Say, room: int) -> str:
    """What one tap did, in order and with the cards of its attempts. If that is a lot, the report."""
    if not events:
        return ""
    lines = [say(names.in_capitals(words, view)) for words in _in_order(events)]
    told = "\n".join(dict.fromkeys(lines))
    if len(told) <= room and not any(map(_ends_a_turn, events)):
        return told
    draw = say(sentence(events[-1])) if isinstance(events[-1], e.ImpulseBegan) else ""
    return f"{report(events, view, say, room - len(draw) - 2)}\n\n{draw}".strip()


def _ends_a_turn(event: Event) -> bool:
    return isinstance(event, e.MissionEnded) or (isinstance(event, e.TurnBegan) and event.turn > 1)


def _in_order(events: Sequence[Event]) -> Iterator[Phrase]:
    ordered = {tag for event in events if isinstance(event, e.OrderGiven) for tag in event.members}
    sheltered = {event.unit.tag for event in events if isinstance(event, e.CoverFound)}
    infiltrating = any(isinstance(event, e.Attempted) for event in events)
    for event in events:
        match event:
            case e.FriendlyEventChecked() | e.EnemyEventChecked() if event.happened in _NO_EVENT:
                pass
            case e.OrderGiven(kind=OrderKind.MOVE | OrderKind.MOVE_WITHIN | OrderKind.DRIVE):
                pass
            case e.Moved(unit=unit) if unit.tag in ordered and not infiltrating:
                pass
            case e.Moved(unit=unit) if unit.tag in sheltered:
                pass
            case e.HqActivated(by=by) if by and any(isinstance(other, e.OrderGiven) for other in events):
                pass
            case e.Attempted(cards=cards) if cards:
                readings = tuple(drawn.label for drawn in cards)
                yield phrase("{attempt} Drawn: {cards}.", attempt=sentence(event), cards=readings)
            case _ if not isinstance(event, _SLIGHT):
                yield sentence(event)


def _weight(event: Event, view: View) -> Weight | None:
    match event:
        case e.ContactChecked(contact=True, no_package=False):
            return Weight.CONTACT
        case e.UnspottedChanged(present=True) if (card := view.card(event.at)) and card.unspotted:
            return Weight.CONTACT
        case e.UnspottedChanged(present=False):
            return Weight.UNITS
        case e.VehicleAttacked() if event.result is not VehicleResult.MISSED:
            return Weight.HIT
        case e.VehicleAttacked() if event.firer:
            return Weight.UNITS
        case e.FriendlyEventChecked() | e.EnemyEventChecked() if event.happened not in _NO_EVENT:
            return Weight.EVENT
        case e.FireMissionPlaced() | e.MarkerPlaced() if event.side is ENEMY and _yet_to_strike(event, view):
            return Weight.DANGER
        case e.FireMissionPlaced() if event.short or (event.side is ENEMY and not event.pending):
            return Weight.THREAT
        case e.Moved() if event.retreat or (event.unit.side is ENEMY and event.to != event.unit.at):
            return Weight.UNITS
        case e.UnitChanged() if event.change in _SETBACKS:
            return Weight.UNITS
        case e.LineChanged(line=Line.CUT):
            return Weight.UNITS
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


def _enemy_fire(events: Sequence[Event], view: View) -> Iterator[News]:
    """Each new line of fire once: as it is now or, if it has stopped, as it was when it did harm."""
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
            told[line] = replace(opened[line], vof=fire.vof)
    return (News(Weight.THREAT, sentence(event)) for event in told.values())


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


def _awards(events: Sequence[Event]) -> Iterator[News]:
    """Those of one kind are added up."""
    points: Counter[Award] = Counter()
    for event in events:
        if isinstance(event, e.Awarded) and event.award not in _QUIET_AWARDS:
            points[event.award] += event.points
    return (News(Weight.OBJECTIVE, sentence(e.Awarded(*earned))) for earned in points.items())


def _gathered(events: Sequence[Event], view: View) -> Iterator[News]:
    """Things that come by the handful share a line."""
    combat = [event for event in events if isinstance(event, e.CombatResolved)]
    pinned = [one.unit for one in combat if one.result is CombatResult.PIN and not one.was_pinned]
    freed = [one.unit for one in combat if one.result is CombatResult.MISS and one.was_pinned]
    freed += [event.unit for event in events if isinstance(event, e.Unpinned)]
    if tags := _tags(pinned):
        yield News(Weight.PIN, phrase("📌 Pinned: {units}.", units=tags))
    if tags := _tags([who for who in freed if (unit := view.unit(who.tag)) and not unit.pinned]):
        yield News(Weight.UNITS, phrase("No longer pinned: {units}.", units=tags))
    quiet = [
        one for one in events if isinstance(one, e.ContactChecked) and (one.no_package or not one.contact)
    ]
    if quiet:
        yield News(
            Weight.ALL_CLEAR, phrase("No contact on {cards}.", cards=tuple(str(one.at) for one in quiet))
        )
    marked = {event.at for event in events if isinstance(event, e.ContactMarkerPlaced)}
    placed = tuple(str(card.at) for card in view.cards if card.contacts and card.at in marked)
    if placed and view.turn > 1:
        yield News(Weight.THREAT, phrase("New contact markers on {cards}.", cards=placed))


def _orders(events: Sequence[Event]) -> Iterator[News]:
    """Each order that cost a command or a vehicle's action, with how its attempts went."""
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
    for order, outcomes in orders:
        acted = order.cost or order.phase is Section.VEHICLES
        if acted and order.kind not in (OrderKind.ACTIVATE, OrderKind.WAIT):
            marks = "".join("✅" if success else "❌" for success in outcomes)
            words = (
                phrase("{order} {marks}", order=sentence(order), marks=marks) if marks else sentence(order)
            )
            yield News(Weight.ORDERS, words)


def _tags(units: Sequence[e.Who]) -> tuple[Phrase | str, ...]:
    ours = [unit.tag.upper() for unit in units if unit.side is US]
    theirs = [phrase("enemy {tag}", tag=unit.tag.upper()) for unit in units if unit.side is ENEMY]
    return tuple(dict.fromkeys((*ours, *theirs)))


def _within(lines: Sequence[str], say: Say, room: int) -> str:
    for kept in range(len(lines), -1, -1):
        left = len(lines) - kept
        more = [say(counted("… and {n} more line in Details.", "… and {n} more lines in Details.", left))]
        text = "\n".join([*lines[:kept], *(more if left else ())])
        if len(text) <= room:
            return text
    return ""
