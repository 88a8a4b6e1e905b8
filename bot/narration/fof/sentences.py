"""A sentence for every event. The cards and modifiers behind it are in `working`."""

from functools import singledispatch

from bot.narration.fof import names
from bot.narration.fof.meanings import ENEMY_EFFECTS, FRIENDLY_EFFECTS
from bot.narration.fof.names import all_named, described, named, signed
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.fof import events as e
from core.fof.tables.agencies import Shell
from core.fof.tables.hq_events import EnemyEvent, FriendlyEvent
from core.fof.tables.packages import package_title
from core.fof.tables.readings import CombatResult
from core.fof.tables.terms import US, Vof


@singledispatch
def sentence(event: Event) -> Phrase:
    raise NotImplementedError(type(event).__name__)


# The turn and its events


@sentence.register
def _changed_by_the_players(event: e.SetUpChanged | e.Adjusted) -> Phrase:
    return event.change


@sentence.register
def _turn_began(event: e.TurnBegan) -> Phrase:
    if event.light or event.weather:
        light, weather = signed(event.light), signed(event.weather)
        return phrase(
            "Turn {turn} begins: light {light}, weather {weather}.",
            turn=event.turn,
            light=light,
            weather=weather,
        )
    return phrase("Turn {turn} begins.", turn=event.turn)


@sentence.register
def _random_number(event: e.RandomNumber) -> Phrase:
    return phrase("Random draw: {purpose}.", purpose=event.purpose.label)


@sentence.register
def _reshuffled(event: e.Reshuffled) -> Phrase:
    return phrase("The action deck is reshuffled.")


@sentence.register
def _friendly_event(event: e.FriendlyEventChecked) -> Phrase:
    if event.happened is None or event.happened is FriendlyEvent.QUIET:
        return phrase("No word from battalion.")
    effect = FRIENDLY_EFFECTS[event.happened]
    if event.agency:
        effect = phrase("Not to be called this turn: {agency}.", agency=event.agency.label)
    return phrase("📻 Event: {event}. {effect}", event=event.happened.label, effect=effect)


@sentence.register
def _enemy_event(event: e.EnemyEventChecked) -> Phrase:
    if event.happened is None or event.happened is EnemyEvent.QUIET:
        return phrase("No enemy event.")
    return phrase(
        "📻 Enemy event: {event}. {effect}", event=event.happened.label, effect=ENEMY_EFFECTS[event.happened]
    )


@sentence.register
def _tactic_changed(event: e.TacticChanged) -> Phrase:
    return phrase("The enemy's tactic is now {tactic}.", tactic=event.tactic.label)


@sentence.register
def _activity_changed(event: e.ActivityChanged) -> Phrase:
    return phrase("The activity level is now {activity}.", activity=event.activity.label)


@sentence.register
def _awarded(event: e.Awarded) -> Phrase:
    return counted("⭐ {award}: {n} point.", "⭐ {award}: {n} points.", event.points, award=event.award.label)


@sentence.register
def _control_moved(event: e.ControlMoved) -> Phrase:
    return phrase("{control}: now on {card}.", control=event.control.label, card=str(event.at))


@sentence.register
def _control_reached(event: e.ControlReached) -> Phrase:
    return phrase("🚩 The patrol reaches {card}: {control}.", card=str(event.at), control=event.control.label)


@sentence.register
def _broke_through(event: e.BrokeThrough) -> Phrase:
    return counted(
        "⚠️ {n} enemy step breaks through: {total} in all.",
        "⚠️ {n} enemy steps break through: {total} in all.",
        event.steps,
        total=event.total,
    )


@sentence.register
def _mission_ended(event: e.MissionEnded) -> Phrase:
    if event.winner is US:
        return phrase(
            "Mission accomplished. {why} Score: {score}.", why=event.ending.label, score=event.score
        )
    return phrase("The mission has failed. {why} Score: {score}.", why=event.ending.label, score=event.score)


# Command


@sentence.register
def _hq_activated(event: e.HqActivated) -> Phrase:
    if event.by is None:
        return phrase("Battalion activates {hq}.", hq=named(event.hq))
    return phrase("{hq} is activated by {by}.", hq=named(event.hq), by=named(event.by))


@sentence.register
def _activation_failed(event: e.ActivationFailed) -> Phrase:
    return phrase("Battalion does not activate the company HQ. {reason}", reason=event.reason)


@sentence.register
def _impulse_began(event: e.ImpulseBegan) -> Phrase:
    received = names.commands(event.received)
    if event.hq is None:
        return phrase("General initiative gives {commands}.", commands=received)
    hq, total = named(event.hq), event.received + event.saved - event.taken
    if event.taken:
        return phrase(
            "{hq} gets {commands}, but the event takes {taken}: {total} to use.",
            hq=hq,
            commands=received,
            taken=event.taken,
            total=total,
        )
    if event.saved:
        return phrase(
            "{hq} gets {commands}: {total} with those saved.", hq=hq, commands=received, total=total
        )
    return phrase("{hq} gets {commands}.", hq=hq, commands=received)


@sentence.register
def _impulse_ended(event: e.ImpulseEnded) -> Phrase:
    if event.hq is None:
        return phrase(
            "General initiative ends: {spent} spent, {lost} lost.", spent=event.spent, lost=event.lost
        )
    hq, spent, saved = named(event.hq), event.spent, event.saved
    if event.lost:
        return phrase(
            "{hq} is done: {spent} spent, {saved} saved, {lost} lost.",
            hq=hq,
            spent=spent,
            saved=saved,
            lost=event.lost,
        )
    return phrase("{hq} is done: {spent} spent, {saved} saved.", hq=hq, spent=spent, saved=saved)


@sentence.register
def _order_given(event: e.OrderGiven) -> Phrase:
    order, target = event.kind.label, names.target_parts(event.target)
    unit = named(event.unit)
    if target:
        return phrase("▸ {unit}: {order} → {target}.", unit=unit, order=order, target=target)
    return phrase("▸ {unit}: {order}.", unit=unit, order=order)


@sentence.register
def _attempted(event: e.Attempted) -> Phrase:
    unit, order = named(event.unit), event.kind.label
    if event.jammed:
        return phrase("❌ {unit}: the weapon jams.", unit=unit)
    if event.response:
        order = phrase("Grenades thrown back")
    elif event.exhorted:
        order = phrase("{order}, exhorted", order=order)
    if event.success:
        return phrase("✅ {unit} succeeds: {order}.", unit=unit, order=order)
    return phrase("❌ {unit} fails: {order}.", unit=unit, order=order)


# Movement and what it finds


@sentence.register
def _moved(event: e.Moved) -> Phrase:
    unit, card = named(event.unit), str(event.to)
    states = (
        *([event.cover.label] if event.cover else [] if event.to.staging else [phrase("in the open")]),
        *([phrase("Exposed")] if event.exposed else []),
    )
    if event.retreat:
        return phrase("{unit} retreats to {card}.", unit=unit, card=card)
    if not states:
        return phrase("{unit} moves to {card}.", unit=unit, card=card)
    if event.to == event.unit.at:
        return phrase("{unit} changes position on {card} ({states}).", unit=unit, card=card, states=states)
    return phrase("{unit} moves to {card} ({states}).", unit=unit, card=card, states=states)


@sentence.register
def _cover_found(event: e.CoverFound) -> Phrase:
    unit, card, cover = named(event.unit), str(event.unit.at), event.kind.label
    if event.upper_storey:
        return phrase(
            "{unit} finds cover on {card}: {cover}, with an upper storey.", unit=unit, card=card, cover=cover
        )
    return phrase("{unit} finds cover on {card}: {cover}.", unit=unit, card=card, cover=cover)


@sentence.register
def _cover_revealed(event: e.CoverRevealed) -> Phrase:
    return phrase("Cover is seen on {card}: {cover}.", card=str(event.at), cover=event.kind.label)


@sentence.register
def _terrain_revealed(event: e.TerrainRevealed) -> Phrase:
    card, terrain = str(event.at), event.terrain.label
    if event.level > 1:
        return phrase(
            "{card} comes into view: {terrain}, on level {level}.",
            card=card,
            terrain=terrain,
            level=event.level,
        )
    return phrase("{card} comes into view: {terrain}.", card=card, terrain=terrain)


@sentence.register
def _spotted(event: e.Spotted) -> Phrase:
    cards = tuple(dict.fromkeys(str(unit.at) for unit in event.units))
    return phrase("👁 Spotted on {cards}: {units}.", cards=cards, units=all_named(event.units))


@sentence.register
def _unspotted_changed(event: e.UnspottedChanged) -> Phrase:
    if event.present:
        return phrase("❓ Unspotted enemy on {card}.", card=str(event.at))
    return phrase("The unspotted enemy has gone from {card}.", card=str(event.at))


@sentence.register
def _contact_marker_placed(event: e.ContactMarkerPlaced) -> Phrase:
    if event.letter is None:
        return phrase("A face-down contact marker goes on {card}.", card=str(event.at))
    return phrase("{marker} goes on {card}.", marker=event.letter.label, card=str(event.at))


@sentence.register
def _contact_marker_removed(event: e.ContactMarkerRemoved) -> Phrase:
    return phrase("The contact marker on {card} is removed.", card=str(event.at))


@sentence.register
def _contact_checked(event: e.ContactChecked) -> Phrase:
    card, letter = str(event.at), event.letter.upper()
    if event.no_package:
        return phrase(
            "No contact on {card} ({letter}): the enemy has nothing to put there.", card=card, letter=letter
        )
    if event.contact:
        return phrase("⚠️ Contact on {card} ({letter})!", card=card, letter=letter)
    return phrase("No contact on {card} ({letter}).", card=card, letter=letter)


@sentence.register
def _package_placed(event: e.PackagePlaced) -> Phrase:
    return phrase(
        "The contact on {card} is: {package}.", card=str(event.at), package=package_title(event.package)
    )


@sentence.register
def _mines_found(event: e.MinesFound) -> Phrase:
    return phrase("💣 Mines on {card}!", card=str(event.at))


@sentence.register
def _mine_checked(event: e.MineChecked) -> Phrase:
    if event.triggered:
        return phrase("💣 {unit} sets off a mine.", unit=named(event.unit))
    return phrase("{unit} avoids the mines.", unit=named(event.unit))


@sentence.register
def _enemy_acted(event: e.EnemyActed) -> Phrase:
    return phrase(
        "{unit} on {card}: {action}.",
        unit=named(event.unit),
        card=str(event.unit.at),
        action=event.action.label,
    )


# Fire


@sentence.register
def _fire_opened(event: e.FireOpened) -> Phrase:
    origin, target, vof = str(event.origin), str(event.target), event.vof.label
    if event.side is US:
        if origin == target:
            return phrase("We fire at point blank on {card}: {vof}.", card=target, vof=vof)
        return phrase("We fire from {origin} on {target}: {vof}.", origin=origin, target=target, vof=vof)
    if origin == target:
        return phrase("🔥 Enemy fire at point blank on {card}: {vof}.", card=target, vof=vof)
    return phrase("🔥 Enemy fire from {origin} on {target}: {vof}.", origin=origin, target=target, vof=vof)


@sentence.register
def _fire_stopped(event: e.FireStopped) -> Phrase:
    origin, target = str(event.origin), str(event.target)
    if event.side is US:
        return phrase("Our fire from {origin} on {target} stops.", origin=origin, target=target)
    return phrase("Enemy fire from {origin} on {target} stops.", origin=origin, target=target)


@sentence.register
def _marker_placed(event: e.MarkerPlaced) -> Phrase:
    card = str(event.at)
    if event.vof is Vof.NEAR_MISS:
        return phrase("A near miss shakes everyone on {card}.", card=card)
    attack = event.vof.label if event.vof else phrase("Concentrated fire")
    targets = all_named(event.units) or (phrase("the enemy"),)
    if event.critical:
        return phrase("{attack} on {targets} at {card}: critical!", attack=attack, targets=targets, card=card)
    return phrase("{attack} on {targets} at {card}.", attack=attack, targets=targets, card=card)


@sentence.register
def _pyrotechnic_used(event: e.PyrotechnicUsed) -> Phrase:
    item, card = event.item.label, str(event.at)
    if event.meaning:
        return phrase(
            "{item} on {card} signals: {meaning}.", item=item, card=card, meaning=event.meaning.label
        )
    return phrase("{item} on {card}.", item=item, card=card)


@sentence.register
def _fire_mission_placed(event: e.FireMissionPlaced) -> Phrase:
    card, value, agency = str(event.at), signed(event.value), event.agency.label
    if event.shell is Shell.LIGHT:
        return phrase("{agency}: illumination over {card}.", agency=agency, card=card)
    if event.side is not US:
        if event.pending:
            return phrase("💥 Enemy shells are on their way to {card} ({value}).", card=card, value=value)
        return phrase("💥 Enemy shells land on {card} ({value}).", card=card, value=value)
    if event.short:
        return phrase(
            "⚠️ {agency}: short! The fire will land on {card} ({value}).",
            agency=agency,
            card=card,
            value=value,
        )
    return phrase(
        "{agency}: {shell} is on its way to {card} ({value}).",
        agency=agency,
        shell=event.shell.label,
        card=card,
        value=value,
    )


@sentence.register
def _fire_mission_landed(event: e.FireMissionLanded) -> Phrase:
    card, value = str(event.at), signed(event.value)
    if event.side is US:
        return phrase(
            "💥 {agency}: our fire lands on {card} ({value}).",
            agency=event.agency.label,
            card=card,
            value=value,
        )
    return phrase("💥 Enemy shells land on {card} ({value}).", card=card, value=value)


@sentence.register
def _sniper_aimed(event: e.SniperAimed) -> Phrase:
    return phrase("🎯 A sniper aims at {unit}.", unit=named(event.victim))


@sentence.register
def _combat_resolved(event: e.CombatResolved) -> Phrase:
    unit, card = named(event.unit), str(event.unit.at)
    if event.result is CombatResult.HIT:
        return phrase("{unit} on {card} is hit.", unit=unit, card=card)
    if event.result is CombatResult.PIN:
        if event.was_pinned:
            return phrase("{unit} on {card} stays pinned.", unit=unit, card=card)
        return phrase("{unit} on {card} is pinned.", unit=unit, card=card)
    if event.was_pinned:
        return phrase("{unit} on {card} is missed, and no longer pinned.", unit=unit, card=card)
    return phrase("{unit} on {card} is missed.", unit=unit, card=card)


@sentence.register
def _hit_taken(event: e.HitTaken) -> Phrase:
    unit, card = named(event.unit), str(event.unit.at)
    effects = tuple(effect.label for effect in event.effects)
    if event.unit.side is US:
        return phrase("🩸 Hit on {unit} at {card}: {effects}.", unit=unit, card=card, effects=effects)
    return phrase("🎯 Hit on {unit} at {card}: {effects}.", unit=unit, card=card, effects=effects)


@sentence.register
def _vehicle_attacked(event: e.VehicleAttacked) -> Phrase:
    vehicle, result = described(event.vehicle), event.result.label
    if event.firer is None:
        vof = event.vof.label if event.vof else phrase("Anti-tank fire")
        return phrase("{vof} on {vehicle}: {result}.", vof=vof, vehicle=vehicle, result=result)
    firer = named(event.firer)
    if event.quick:
        return phrase(
            "{firer} shoots again at {vehicle}: {result}.", firer=firer, vehicle=vehicle, result=result
        )
    if event.reaction:
        return phrase(
            "{firer} takes a reaction shot at {vehicle}: {result}.",
            firer=firer,
            vehicle=vehicle,
            result=result,
        )
    return phrase("{firer} shoots at {vehicle}: {result}.", firer=firer, vehicle=vehicle, result=result)


# What becomes of units and their loads


@sentence.register
def _unpinned(event: e.Unpinned) -> Phrase:
    return phrase("{unit} is no longer pinned.", unit=named(event.unit))


@sentence.register
def _unit_changed(event: e.UnitChanged) -> Phrase:
    unit, change = named(event.unit), event.change.label
    if event.into:
        return phrase(
            "{unit}: {change} → {units}.", unit=unit, change=change, units=tuple(map(described, event.into))
        )
    return phrase("{unit}: {change}.", unit=unit, change=change)


@sentence.register
def _unit_left(event: e.UnitLeft) -> Phrase:
    return phrase(
        "{unit} on {card}: {what}.", unit=named(event.unit), card=str(event.unit.at), what=event.why.label
    )


@sentence.register
def _load_changed(event: e.LoadChanged) -> Phrase:
    load = phrase("{item} ×{number}", item=event.item.label, number=event.number)
    card, handling = str(event.at), event.handling.label
    if event.unit is None:
        return phrase("{handling} on {card}: {load}.", handling=handling, card=card, load=load)
    return phrase(
        "{unit} on {card}. {handling}: {load}.",
        unit=named(event.unit),
        card=card,
        handling=handling,
        load=load,
    )


@sentence.register
def _line_changed(event: e.LineChanged) -> Phrase:
    return phrase("{item} on {card}.", item=event.line.label, card=str(event.at))


@sentence.register
def _captured(event: e.Captured) -> Phrase:
    card, units = str(event.at), all_named(event.units)
    if not event.prisoners:
        return phrase("🏳 Overrun on {card}, with no prisoners taken: {units}.", card=card, units=units)
    if event.guard:
        return phrase(
            "🏳 Captured on {card}: {units}. {guard} gives a step to guard them.",
            card=card,
            units=units,
            guard=named(event.guard),
        )
    return phrase("🏳 Captured on {card}: {units}.", card=card, units=units)


@sentence.register
def _casualties_removed(event: e.CasualtiesRemoved) -> Phrase:
    number, card = event.number, str(event.at)
    if event.side is US:
        return counted(
            "{n} casualty is evacuated from {card}.",
            "{n} casualties are evacuated from {card}.",
            number,
            card=card,
        )
    if event.captured:
        return counted(
            "{n} enemy casualty is captured on {card}.",
            "{n} enemy casualties are captured on {card}.",
            number,
            card=card,
        )
    return counted(
        "The enemy takes {n} casualty away from {card}.",
        "The enemy takes {n} casualties away from {card}.",
        number,
        card=card,
    )
