"""Why a battle is not allowed, in words."""

from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.m44.bars import Bar
from core.m44.board import Hex, distance, near
from core.m44.combat import aim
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


def refuse_unit(state: State, unit: Unit, bar: Bar) -> Refused:
    """For a reason that holds whatever the target."""
    name, kind, ground = state.board.names[unit.at], unit.kind, state.field.ground[unit.at].features[0]
    if bar is Bar.UNARMED and unit.type is UnitType.TRUCK:
        return Refused(phrase("Trucks never battle. They can /resupply a weakened neighbour."), "T-BAT-1")
    # fmt: off
    reason, rule = {
        Bar.MOVED_TOO_FAR: (phrase("The unit on {hex} has moved too far to battle.", hex=name), "M-BAT-2"),
        Bar.ENTERED: (phrase(
            "The unit on {hex} cannot battle in the turn that it enters this terrain: {terrain}.",
            hex=name, terrain=ground.name), ground.rule),
        Bar.BOGGED: (phrase(
            "The armor on {hex} cannot battle in the turn that it leaves wet ground.", hex=name), "X-TER-43"),
        Bar.ON_THE_MOVE: (phrase(
            "The unit on {hex} is only on the move: it cannot battle or resupply.", hex=name), "X-BRK-3"),
        Bar.JUST_ARRIVED: (phrase(
            "The unit on {hex} has just landed, and does nothing more this turn.", hex=name), "T-LC-3"),
        Bar.DUG_IN: (phrase("Units neither move nor battle under Dig In."), "M-CARD-15"),
        Bar.RESUPPLIED: (phrase(
            "The unit on {hex} has been resupplied, and does nothing more this turn.", hex=name), "T-RES-13"),
        Bar.BUSY: (phrase(
            "The unit on {hex} has already done something instead of battling.", hex=name), "M-BAT-1"),
        Bar.BATTLED: (phrase("The unit on {hex} has no battle left this turn.", hex=name), "M-BAT-1"),
        Bar.DRIVEN_OFF: (phrase(
            "The unit on {hex} was driven back, and battles no more this turn.", hex=name), "M-CARD-21"),
        Bar.UNARMED: (phrase(
            "The unit on {hex} has nothing to fire with: {unit}.", hex=name, unit=kind.name), kind.rule),
        Bar.ABOARD: (phrase("The unit on {hex} is still aboard its landing craft.", hex=name), "T-LC-4"),
        Bar.GROUND: (phrase(
            "The unit on {hex} cannot battle from this terrain: {terrain}.", hex=name, terrain=ground.name),
            ground.rule),
        Bar.ON_MINES: (phrase(
            "The engineers on {hex} must clear the mines instead: /act {hex} clear-mines.", hex=name),
            "X-UNI-13"),
    }[bar]
    # fmt: on
    return Refused(reason, rule)


def refuse_target(state: State, stance: aim.Stance, at: Hex) -> Refused | None:
    """None if the attack is allowed."""
    names, unit = state.board.names, stance.unit
    origin, name = names[stance.origin], names[at]
    if at not in state.units or state.units[at].side is unit.side:
        return Refused(phrase("There is no enemy on {hex}. Choose an enemy unit.", hex=name), "M-BAT-1")
    bar = aim.objection(state, stance, at)
    if bar is None:
        return None
    if bar is Bar.NO_SIGHT:
        things = tuple(blocker_name(state, blocker) for blocker in aim.blockers(state, stance, at))
        return Refused(
            phrase(
                "{hex} cannot see {target}. In the way: {things}.", hex=origin, target=name, things=things
            ),
            "M-LOS-2" if len(things) == 1 else "M-LOS-3",
        )
    if bar is Bar.NO_DICE:
        terms = aim.dice_terms(state, stance, at)
        sums = tuple(phrase("{dice} for {source}", dice=term.dice, source=term.source) for term in terms)
        return Refused(
            phrase("No dice are left against {target}: {sums}.", target=name, sums=sums), "M-BAT-5"
        )
    adjacent = tuple(names[enemy] for enemy in near(state.enemy_hexes(unit.side), stance.origin, 1))
    reach = len(aim.dice_by_range(state, stance))
    # fmt: off
    reason, rule = {
        Bar.OUT_OF_RANGE: (phrase(
            "{target} is {distance} hexes away, and the range of {unit} is {range}.",
            target=name, distance=distance(stance.origin, at), unit=unit.kind.name, range=reach), "M-BAT-3"),
        Bar.ENEMY_ADJACENT: (phrase(
            "A unit next to an enemy may attack only an adjacent one: {hexes}.", hexes=adjacent), "M-BAT-4"),
        Bar.CLOSE_ONLY: (phrase(
            "The unit on {hex} may only attack an adjacent enemy this turn.", hex=origin),
            "M-CARD-13" if stance.effect.close_only else "X-JAP-3"),
        Bar.RANGED_ONLY: (phrase("Under Firefight, a unit next to an enemy cannot battle."), "M-CARD-14"),
        Bar.TOO_DARK: (counted(
            "It is too dark: visibility is {n} hex.", "It is too dark: visibility is {n} hexes.",
            state.visibility or 0), "X-NIGHT-1"),
        Bar.WRONG_TARGET: (phrase("A sniper fires only at infantry and artillery."), "T-SNI-3"),
        Bar.CAMOUFLAGED: (phrase(
            "The unit on {target} is camouflaged. Attack it from an adjacent hex.", target=name), "X-CAM-1"),
        Bar.WADI: (phrase("Infantry and armor fire into or out of a wadi only at range 1."), "X-TER-46"),
    }[bar]
    # fmt: on
    return Refused(reason, rule)
