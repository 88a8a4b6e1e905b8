"""Whom a unit may attack, and with how many dice."""

from collections.abc import Collection, Iterator
from functools import cache

from msgspec import Struct

from core.engine.phrase import phrase
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex, distance, near
from core.m44.cards import CARDS
from core.m44.combat.hits import hitting_faces, stars_hit
from core.m44.dice import Term, total
from core.m44.effects import PLAIN, Effect
from core.m44.ground.hexes import Ground
from core.m44.ground.sight import artillery_blockers, sight_blockers
from core.m44.obstacles import OBSTACLES, Obstacle
from core.m44.previews import BattlePreview
from core.m44.specials.nations import is_japanese_infantry
from core.m44.state import Order, State
from core.m44.terrain import Feature, Height
from core.m44.topics import TOPICS, Topic
from core.m44.unit_kinds import UNITS, Arm, Weapon
from core.m44.units import Unit

_SANDBAGS, _WIRE = OBSTACLES[Obstacle.SANDBAGS], OBSTACLES[Obstacle.WIRE]
_CAVE = Term(-2, phrase("cave"), "X-TER-48")
_AFLOAT = Term(-1, phrase("firing from boats"), "T-BOAT-2")
_LEADER = Term(1, TOPICS[Topic.LEADER].name, "T-HERO-2")
_WARRIORS = Term(1, phrase("Japanese infantry at full strength"), "X-JAP-2")
_ZEROED_IN = Term(1, phrase("cross-hairs"), "X-UNI-14")
_POWERS = phrase("its own powers")
_MOUNTAIN_RANGE = 7


class Stance(Struct, frozen=True):
    """A unit ready to fire, from where it stands or from where it might move to."""

    unit: Unit
    origin: Hex
    weapon: Weapon
    # The hexes that units and smoke fill.
    screens: Collection[Hex]
    effect: Effect = PLAIN
    close_only: bool = False
    overrun: bool = False
    unmoved: bool = False


def screens(state: State) -> Collection[Hex]:
    return {*state.units, *state.smoke} if state.smoke else state.units


def is_armed(unit: Unit) -> bool:
    """T-BAT-1, T-TRN-7."""
    return UNITS[unit.type].weapon is not None and (unit.rear is None or unit.car is not None)


def battles_in_water(unit: Unit) -> bool:
    """X-SCN-11."""
    return bool(unit.powers and unit.powers.battles_in_water)


def unfit(state: State, unit: Unit, at: Hex) -> Restriction | None:
    """Why a unit could not battle from a hex, whatever its orders (M-BAT-2, T-LC-4)."""
    if not is_armed(unit):
        return Restriction.UNARMED
    if unit.aboard:
        return Restriction.ABOARD
    if at not in state.field.no_battle[UNITS[unit.type].arm]:
        return None
    return None if battles_in_water(unit) and at in state.field.ocean else Restriction.GROUND


def stance_of(
    state: State, unit: Unit, order: Order | None = None, effect: Effect = PLAIN, *, overrun: bool = False
) -> Stance:
    """For a unit that is not `unfit`. With no order, it is firing in the enemy's turn."""
    kind = UNITS[unit.type]
    weapon = kind.emplaced if kind.emplaced and not (order and order.moved) else kind.weapon
    assert weapon
    close_only = (effect.close_only and not overrun) or bool(order and order.close_only)
    unmoved = not (order and (order.moved or order.took_ground))
    return Stance(unit, unit.guns, weapon, screens(state), effect, close_only, overrun, unmoved)


def dice_by_range(state: State, stance: Stance) -> tuple[int, ...]:
    """Artillery on a mountain reaches one hex further (X-TER-42)."""
    dice = stance.weapon.dice
    if len(dice) == _MOUNTAIN_RANGE - 1 and state.field.ground[stance.origin].height is Height.MOUNTAIN:
        return (*dice, 1)
    return dice


def targets(state: State, stance: Stance, enemies: list[Hex]) -> Iterator[tuple[Hex, tuple[Term, ...]]]:
    """Each of `enemies` that it may attack, with the dice."""
    origin = stance.origin
    in_range = near(enemies, origin, len(dice_by_range(state, stance)))
    # An adjacent enemy comes first, always (M-BAT-4).
    for at in in_range and (near(in_range, origin, 1) or in_range):
        if _hindered(state, stance, at) is None and total(terms := dice_terms(state, stance, at)):
            yield at, terms


def objection(state: State, stance: Stance, at: Hex) -> Restriction | None:
    """Why `targets` leaves out the enemy on this hex."""
    span = distance(stance.origin, at)
    if span > len(dice_by_range(state, stance)):
        return Restriction.OUT_OF_RANGE
    if span > 1 and state.enemy_adjacent(stance.unit.side, stance.origin):
        return Restriction.ENEMY_ADJACENT
    return _hindered(state, stance, at) or (
        None if total(dice_terms(state, stance, at)) else Restriction.NO_DICE
    )


def blockers(state: State, stance: Stance, at: Hex) -> tuple[Hex, ...]:
    """M-BAT-3, M-UNI-9, M-TER-25."""
    weapon, field = stance.weapon, state.field
    hills = artillery_blockers(field, stance.origin, at) if weapon.fires_as == "artillery" else ()
    if hills or not weapon.needs_sight:
        return hills
    return sight_blockers(field, stance.origin, at, stance.screens, weapon.fires_as == "infantry")


def _hindered(state: State, stance: Stance, at: Hex) -> Restriction | None:
    target, weapon, span = state.units[at], stance.weapon, distance(stance.origin, at)
    if weapon.targets and target.kind.arm not in weapon.targets:
        return Restriction.WRONG_TARGET
    if span == 1:
        return Restriction.RANGED_ONLY if stance.effect.ranged_only else None
    if stance.close_only:
        return Restriction.CLOSE_ONLY
    if state.visibility and span > state.visibility:
        return Restriction.TOO_DARK
    if target.camouflaged:
        return Restriction.CAMOUFLAGED
    ground = state.field.ground
    if ground[at].wadi != ground[stance.origin].wadi and weapon.fires_as is not Arm.ARTILLERY:
        return Restriction.WADI
    return Restriction.NO_SIGHT if blockers(state, stance, at) else None


def dice_terms(state: State, stance: Stance, at: Hex) -> tuple[Term, ...]:
    """Dice for the range, less the cover of each hex, plus bonuses (M-BAT-5)."""
    span, unit, effect = distance(stance.origin, at), stance.unit, stance.effect
    terms = [_range_term(span, dice_by_range(state, stance)[span - 1], UNITS[unit.type].rule)]
    if cover := _cover(state, stance, at, span):
        terms.append(cover)
    if hindrance := _hindrance(state, stance):
        terms.append(hindrance)
    bonus = effect.close_bonus if span == 1 else effect.ranged_bonus
    if bonus and effect.card and (effect.bonus_on_overrun or not stance.overrun):
        terms.append(Term(bonus, CARDS[effect.card].name, CARDS[effect.card].rule))
    if unit.powers and (extra := unit.powers.dice + unit.powers.dice_unmoved * stance.unmoved):
        terms.append(Term(extra, _POWERS, "X-SCN-11"))
    if unit.leader:
        terms.append(_LEADER)
    if span == 1 and unit.figures == unit.strength and is_japanese_infantry(unit):
        terms.append(_WARRIORS)
    if unit.id in state.units[at].crosshairs:
        terms.append(_ZEROED_IN)
    return tuple(terms)


def preview(state: State, stance: Stance, at: Hex, terms: tuple[Term, ...]) -> BattlePreview:
    target = state.units[at].type
    stars = stars_hit(stance.unit.type, stance.weapon, target)
    fog = state.scenario.rules.fog and distance(stance.origin, at) > 1
    return BattlePreview(stance.origin, at, terms, hitting_faces(target, stars=stars, fog=fog))


@cache
def _range_term(span: int, dice: int, rule: str) -> Term:
    return Term(dice, phrase("range {range}", range=span), rule)


def _cover(state: State, stance: Stance, at: Hex, span: int) -> Term | None:
    """The largest reduction that the target's hex gives (M-BAT-6)."""
    weapon, target, ground = stance.weapon, state.units[at], state.field.ground[at]
    if weapon.ignores_cover or target.aboard:
        return None
    best = None
    for feature in (*ground.features, _SANDBAGS) if at in state.sandbags else ground.features:
        dice = feature.cover.get(weapon.fires_as)
        if dice and not (best and -best.dice >= dice) and _covers(state, feature, ground, stance.origin, at):
            best = Term(-dice, feature.name, feature.rule)
    if ground.cave and weapon.fires_as is not Arm.ARTILLERY and is_japanese_infantry(target):
        best = _CAVE
    limit = weapon.assault_cover_limit
    if best and span == 1 and limit is not None and -best.dice > limit:
        return Term(-limit, best.source, stance.unit.kind.rule) if limit else None
    return best


def _covers(state: State, feature: Feature, ground: Ground, origin: Hex, at: Hex) -> bool:
    """M-TER-5, M-TER-19, X-TER-23, X-TER-46."""
    field = state.field
    if feature.slope and ground.height is Height.MOUNTAIN:
        return field.plateaus.get(origin) != field.plateaus[at]
    if feature.slope:
        return field.ground[origin].height is Height.LOW
    if ground.wadi and feature is ground.features[0]:
        return not field.ground[origin].wadi
    return ground.shelters(feature, state.units[at].side)


def _hindrance(state: State, stance: Stance) -> Term | None:
    """The largest reduction for the attacker's own hex (M-BAT-6)."""
    weapon, ground = stance.weapon, state.field.ground[stance.origin]
    worst = _AFLOAT if ground.navigable and not battles_in_water(stance.unit) else None
    for feature in (*ground.features, _WIRE) if stance.origin in state.wire else ground.features:
        dice = feature.hindrance.get(weapon.fires_as)
        if (
            dice
            and not (worst and -worst.dice >= dice)
            and not (weapon.ignores_town and feature.blocks_sight)
        ):
            worst = Term(-dice, feature.name, feature.rule)
    return worst
