"""Fire and its results."""

from bot.games.fof.wording.hits import fate
from bot.games.fof.wording.names import all_named, described, named, signed
from bot.games.fof.wording.sentences.register import sentence
from core.engine.phrase import Phrase, phrase
from core.fof import events as e
from core.fof.charts.agencies import Shell
from core.fof.charts.readings import CombatResult
from core.fof.charts.terms import US, Vof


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
    if event.shell is Shell.LIGHT and event.side is not US:
        return phrase("An enemy flare lights up {card}.", card=card)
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
    card, what = str(event.unit.at), fate(event, named(event.unit))
    if event.unit.side is US:
        return phrase("🩸 Hit on {card}: {units}.", card=card, units=what)
    return phrase("🎯 Hit on {card}: {units}.", card=card, units=what)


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
