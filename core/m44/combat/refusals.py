"""Why a battle is not allowed, in words."""

from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex, distance, near
from core.m44.combat import targeting
from core.m44.state import State
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit


def blocker_name(state: State, at: Hex) -> Phrase:
    """What obstructs the view on a hex."""
    if at not in state.board:
        return phrase("the edge of the board")
    features = state.field.ground[at].features
    if at in state.units:
        thing = state.units[at].kind.name
    elif at in state.smoke:
        thing = phrase("smoke")
    else:
        thing = next((feature for feature in features if feature.blocks_sight), features[0]).name
    return phrase("{thing} on {hex}", thing=thing, hex=state.board.names[at])


def refuse_unit(state: State, unit: Unit, bar: Restriction) -> Refused:
    """For a reason that holds whatever the target."""
    name, kind, ground = state.board.names[unit.at], unit.kind, state.field.ground[unit.at].features[0]
    if bar is Restriction.UNARMED and unit.type is UnitType.TRUCK:
        return Refused(phrase("Trucks never battle. They can /resupply a weakened neighbour."), "T-BAT-1")
    # fmt: off
    reason, rule = {
        Restriction.MOVED_TOO_FAR: (phrase(
            "The unit on {hex} has moved too far to battle.", hex=name), "M-BAT-2"),
        Restriction.ENTERED: (phrase(
            "The unit on {hex} cannot battle in the turn that it enters this terrain: {terrain}.",
            hex=name, terrain=ground.name), ground.rule),
        Restriction.BOGGED: (phrase(
            "The armor on {hex} cannot battle in the turn that it leaves wet ground.", hex=name), "X-TER-43"),
        Restriction.ON_THE_MOVE: (phrase(
            "The unit on {hex} is only on the move: it cannot battle or resupply.", hex=name), "X-BRK-3"),
        Restriction.JUST_ARRIVED: (phrase(
            "The unit on {hex} has just landed, and does nothing more this turn.", hex=name), "T-LC-3"),
        Restriction.DUG_IN: (phrase("Units neither move nor battle under Dig In."), "M-CARD-15"),
        Restriction.RESUPPLIED: (phrase(
            "The unit on {hex} has been resupplied, and does nothing more this turn.", hex=name), "T-RES-13"),
        Restriction.BUSY: (phrase(
            "The unit on {hex} has already done something instead of battling.", hex=name), "M-BAT-1"),
        Restriction.BATTLED: (phrase("The unit on {hex} has no battle left this turn.", hex=name), "M-BAT-1"),
        Restriction.DRIVEN_OFF: (phrase(
            "The unit on {hex} was driven back, and battles no more this turn.", hex=name), "M-CARD-21"),
        Restriction.UNARMED: (phrase(
            "The unit on {hex} has nothing to fire with: {unit}.", hex=name, unit=kind.name), kind.rule),
        Restriction.ABOARD: (phrase(
            "The unit on {hex} is still aboard its landing craft.", hex=name), "T-LC-4"),
        Restriction.GROUND: (phrase(
            "The unit on {hex} cannot battle from this terrain: {terrain}.", hex=name, terrain=ground.name),
            ground.rule),
        Restriction.ON_MINES: (phrase(
            "The engineers on {hex} must clear the mines instead: /act {hex} clear-mines.", hex=name),
            "X-UNI-13"),
    }[bar]
    # fmt: on
    return Refused(reason, rule)


def refuse_target(state: State, stance: targeting.Stance, at: Hex) -> Refused | None:
    """None if the attack is allowed."""
    names, unit = state.board.names, stance.unit
    origin, name = names[stance.origin], names[at]
    if at not in state.units or state.units[at].side is unit.side:
        return Refused(phrase("There is no enemy on {hex}. Choose an enemy unit.", hex=name), "M-BAT-1")
    bar = targeting.objection(state, stance, at)
    if bar is None:
        return None
    if bar is Restriction.NO_SIGHT:
        things = tuple(blocker_name(state, blocker) for blocker in targeting.blockers(state, stance, at))
        return Refused(
            phrase(
                "{hex} cannot see {target}. In the way: {things}.", hex=origin, target=name, things=things
            ),
            "M-LOS-2" if len(things) == 1 else "M-LOS-3",
        )
    if bar is Restriction.NO_DICE:
        terms = targeting.dice_terms(state, stance, at)
        sums = tuple(phrase("{dice} for {source}", dice=term.dice, source=term.source) for term in terms)
        return Refused(
            phrase("No dice are left against {target}: {sums}.", target=name, sums=sums), "M-BAT-5"
        )
    adjacent = tuple(names[enemy] for enemy in near(state.enemy_hexes(unit.side), stance.origin, 1))
    reach = len(targeting.dice_by_range(state, stance))
    # fmt: off
    reason, rule = {
        Restriction.OUT_OF_RANGE: (phrase(
            "{target} is {distance} hexes away, and the range of {unit} is {range}.",
            target=name, distance=distance(stance.origin, at), unit=unit.kind.name, range=reach), "M-BAT-3"),
        Restriction.ENEMY_ADJACENT: (phrase(
            "A unit next to an enemy may attack only an adjacent one: {hexes}.", hexes=adjacent), "M-BAT-4"),
        Restriction.CLOSE_ONLY: (phrase(
            "The unit on {hex} may only attack an adjacent enemy this turn.", hex=origin),
            "M-CARD-13" if stance.effect.close_only else "X-JAP-3"),
        Restriction.RANGED_ONLY: (phrase(
            "Under Firefight, a unit next to an enemy cannot battle."), "M-CARD-14"),
        Restriction.TOO_DARK: (counted(
            "It is too dark: visibility is {n} hex.", "It is too dark: visibility is {n} hexes.",
            state.visibility or 0), "X-NIGHT-1"),
        Restriction.WRONG_TARGET: (phrase("A sniper fires only at infantry and artillery."), "T-SNI-3"),
        Restriction.CAMOUFLAGED: (phrase(
            "The unit on {target} is camouflaged. Attack it from an adjacent hex.", target=name), "X-CAM-1"),
        Restriction.WADI: (phrase(
            "Infantry and armor fire into or out of a wadi only at range 1."), "X-TER-46"),
    }[bar]
    # fmt: on
    return Refused(reason, rule)
