"""Combat results and hit effects (F-HIT-1 to F-HIT-3)."""

from core.fof.campaign.losses import note_casualties
from core.fof.charts.items import RADIOS_AND_PHONES, Item
from core.fof.charts.readings import CombatResult, Drawn, Face, HitEffect, combat_result, hit_effects
from core.fof.charts.terms import US
from core.fof.charts.units import FIRE_TEAMS, Kind
from core.fof.events import CombatResolved, Handling, HitTaken, LoadChanged, Purpose
from core.fof.fire.ncm import Ncm
from core.fof.referee import Referee
from core.fof.units.changes import break_down, mortar_team_from, offspring, remove, turn_into
from core.fof.units.loads import CASUALTIES, put_down, shed_excess, take
from core.fof.units.unit import Unit

_TEAMS = {
    HitEffect.PARALYZED: Kind.PARALYZED_TEAM,
    HitEffect.LITTER: Kind.LITTER_TEAM,
    HitEffect.FIRE: Kind.FIRE_TEAM,
    HitEffect.ASSAULT: Kind.ASSAULT_TEAM,
}
_STILL_FIGHTING = (HitEffect.FIRE, HitEffect.ASSAULT)


def resolve_combat(referee: Referee, unit: Unit, ncm: Ncm) -> None:
    (card,) = referee.draw(1, "combat")
    result = combat_result(card, ncm.value)
    drawn = (Drawn(card.number, Face.COMBAT, str(result)),)
    if unit.type.human_wave and result is CombatResult.PIN:
        result = CombatResult.MISS
    referee.tell(
        CombatResolved(unit.who, ncm.vof, ncm.modifiers, ncm.value, result, unit.pinned, cards=drawn), unit
    )
    unit.pinned = result is not CombatResult.MISS
    if result is CombatResult.HIT:
        take_hit(referee, unit)


def take_hit(referee: Referee, unit: Unit) -> None:
    (card,) = referee.draw(1, "hit effect")
    letters = hit_effects(card, unit.experience)
    wave = unit.type.human_wave
    effects = tuple(HitEffect.CASUALTY if wave else letter for letter in letters[: unit.steps])
    who, position = unit.who, len(referee.events)
    unit.pinned = not wave
    left = _change_in_place(referee, unit, effects[0]) or _lose_steps(referee, unit, effects)
    # The hit is told before the radios and loads that it scatters.
    consequences, referee.events[position:] = referee.events[position:], []
    drawn = (Drawn(card.number, Face.HIT_EFFECT, "".join(letters)),)
    referee.tell(HitTaken(who, effects, tuple(part.who for part in left), cards=drawn), unit)
    referee.events += consequences


def _change_in_place(referee: Referee, unit: Unit, effect: HitEffect) -> list[Unit]:
    if unit.type.fire_team and effect in _STILL_FIGHTING:
        unit.flipped, unit.starved, unit.activated = True, False, False
        return [unit]
    if unit.type.team and effect is not HitEffect.CASUALTY:
        if effect is not HitEffect.FIRE or unit.kind not in FIRE_TEAMS:
            turn_into(unit, _TEAMS[effect])
        shed_excess(referee, unit)
        return [unit]
    return []


def _lose_steps(referee: Referee, unit: Unit, effects: tuple[HitEffect, ...]) -> list[Unit]:
    parts = [_step_becomes(referee, unit, effect) for effect in effects]
    teams = [part for part in parts if part]
    unit.steps -= len(effects)
    if unit.steps > 1 or (unit.steps and unit.type.human_wave):
        shed_excess(referee, unit)
        return [unit, *teams]
    if unit.steps == 1:
        return [*teams, break_down(referee, unit)]
    if any(team.type.mortar for team in teams):
        unit.load.pop(Item.SHELLS, 0)
    if parts[-1] is None:
        damage_radios(referee, unit)
    remove(referee, unit, parts[-1])
    return teams


def _step_becomes(referee: Referee, unit: Unit, effect: HitEffect) -> Unit | None:
    if effect is HitEffect.CASUALTY:
        add_casualties(referee, unit, 1)
        return None
    if unit.type.mortar_section and effect in _STILL_FIGHTING:
        team = mortar_team_from(referee.state, unit)
        team.flipped = team.type.fire_team is not None
        return team
    return offspring(referee.state, unit, _TEAMS[effect])


def add_casualties(referee: Referee, unit: Unit, number: int) -> None:
    state = referee.state
    if number:
        put_down(state.map[unit.at], unit.cover, CASUALTIES[unit.side], number, known=unit.spotted)
    if unit.side is US:
        state.losses.us_casualties += number
        note_casualties(state, unit, number)
    elif unit.spotted:
        state.losses.enemy_casualties += number


def damage_radios(referee: Referee, unit: Unit) -> None:
    """Its last step has become a casualty (F-COM-3)."""
    for item in RADIOS_AND_PHONES:
        for _ in range(unit.load.get(item, 0)):
            if referee.roll(2, Purpose.RADIO) == 1:
                take(unit, item)
                referee.tell(LoadChanged(unit.who, unit.at, Handling.DESTROYED, item, 1))
