"""Which badges a view calls for."""

from collections import Counter
from collections.abc import Iterable

from core.m44.board import Board, Hex, col_row
from core.m44.turn_summary import Loss, Motion, TurnSummary
from core.m44.units import Unit
from core.m44.view import View
from renderers.m44 import badges, layout
from renderers.m44.badge_layout import BadgeLayout, Corner
from renderers.m44.counters import SLOW_KINDS, wreck
from renderers.m44.cover_signs import SIGNS, cover_sign
from renderers.m44.marks import Mark, Marking
from renderers.palette import BLUE, GOLD, INK, RED, WHITE
from renderers.silhouettes import emblems

_LARGE = 1.35
_LESSER = 0.75
_COVER_CORNER = Corner.LOWER_LEFT


def badges_for(view: View, marks: Iterable[Mark], trail: TurnSummary | None) -> BadgeLayout:
    """In order of importance, since a crowded hex shows the last ones small."""
    board = BadgeLayout()
    for mark in marks:
        _pin_mark(board, mark)
    if trail:
        _pin_trail(board, trail)
    _pin_goals(board, view)
    for mines in view.minefields:
        sign = (mines.side, mines.strength)
        board.pin(mines.at, badges.mine_sign(*sign), large=badges.mine_sign(*sign, _LARGE))
    _pin_cover(board, view)
    for order in view.orders:
        if order.acted or order.moved:
            board.pin(order.at, badges.done() if order.acted else badges.moved(), Corner.UPPER_LEFT)
    for unit in view.units:
        _pin_unit(board, unit)
    sides = {unit.at: unit.side for unit in view.units}
    for fixture in view.fixtures:
        # An owner who is at home goes without saying.
        if fixture.owner and sides.get(fixture.at) is not fixture.owner:
            board.pin(fixture.at, badges.owner(fixture.owner), Corner.UPPER_RIGHT)
    if trail:
        _pin_motions(board, trail)
    return board


def _pin_mark(board: BadgeLayout, mark: Mark) -> None:
    if mark.dice is not None:
        board.pin(mark.at, badges.dice_count(mark.dice), Corner.UPPER_RIGHT)
    if mark.marking is Marking.REACH_AND_BATTLE:
        board.pin(mark.at, badges.crosshairs(), large=badges.may_battle())
    elif mark.marking is Marking.SUPPLY:
        board.pin(mark.at, badges.may_supply(), large=badges.may_supply())
    elif mark.marking is Marking.REACH_AND_READY:
        board.pin(mark.at, badges.ready(), large=badges.ready())


def _pin_trail(board: BadgeLayout, trail: TurnSummary) -> None:
    lost: Counter[Hex] = Counter()
    gained: Counter[Hex] = Counter()
    for loss in trail.losses:
        if loss.eliminated:
            board.pin(loss.at, wreck(loss.side, loss.type, 0.62), large=wreck(loss.side, loss.type))
        else:
            lost[_after_retreats(trail, loss)] += loss.figures
    for gain in trail.gains:
        gained[gain.at] += gain.figures
    for at, figures in lost.items():
        if not any(loss.eliminated and loss.at == at for loss in trail.losses):
            board.pin(at, badges.loss(figures), Corner.UPPER_LEFT, badges.loss(figures))
    for at, figures in gained.items():
        board.pin(at, badges.gain(figures), Corner.UPPER_LEFT, badges.gain(figures))
    for at in dict.fromkeys(shot.target for shot in trail.shots if shot.origin is None):
        board.pin(at, badges.roundel(emblems.barrage, RED))


def _pin_motions(board: BadgeLayout, trail: TurnSummary) -> None:
    for track in trail.tracks:
        if track.motion is Motion.ARRIVAL:
            board.pin(track.path[-1], badges.roundel(emblems.parachute, BLUE))
        elif track.motion is Motion.RETREAT and board.wishes(track.path[-1]) in ([], [_COVER_CORNER]):
            board.pin(track.path[-1], badges.roundel(emblems.flag, WHITE, INK))
        elif track.motion is Motion.EXIT:
            board.pin(track.path[-1], badges.medal(track.side, True))


def _after_retreats(trail: TurnSummary, loss: Loss) -> Hex:
    """Where the unit ended, so that its loss is not pinned on an enemy who took its ground."""
    at = loss.at
    for track in trail.tracks:
        if track.motion is Motion.RETREAT and track.side is loss.side and track.path[0] == at:
            at = track.path[-1]
    return at


def _pin_goals(board: BadgeLayout, view: View) -> None:
    scenario = view.scenario
    for number, objective in enumerate(scenario.objectives):
        holder = view.holders[number] if number < len(view.holders) else None
        look = (holder or objective.side, holder is not None)
        medal = (*look, objective.medals)
        for at in objective.hexes[:1]:
            board.pin(at, badges.medal(*medal), Corner.UPPER_RIGHT, badges.medal(*medal, _LARGE))
        for at in objective.hexes[1:]:
            board.pin(at, badges.medal(*look, 1, _LESSER), Corner.UPPER_RIGHT)
    for goal in scenario.sudden_death:
        for at in goal.hexes:
            board.pin(at, badges.victory_flag(goal.side), Corner.UPPER_RIGHT, badges.victory_flag(goal.side))
    for way_out in scenario.exits:
        for at in way_out.hexes:
            place = layout.shown_at(view.board, at, view.turned)
            sign = (way_out.side, _outward(view.board, place, way_out.side is view.near_side))
            board.pin(at, badges.exit_sign(*sign), large=badges.exit_sign(*sign, _LARGE))
    for at in scenario.markers:
        star = badges.roundel(emblems.battle_star, INK, GOLD)
        board.pin(at, star, Corner.UPPER_RIGHT, star)


def _pin_cover(board: BadgeLayout, view: View) -> None:
    occupied = {at for unit in view.units for at in unit.hexes}
    for tile in view.scenario.map.tiles:
        if tile.at in occupied and tile.terrain in SIGNS:
            board.pin(tile.at, cover_sign(SIGNS[tile.terrain]), _COVER_CORNER)


def _pin_unit(board: BadgeLayout, unit: Unit) -> None:
    if unit.leader:
        board.pin(unit.at, badges.leader())
    if unit.crosshairs:
        board.pin(unit.at, badges.crosshairs())
    for at, rider in zip(unit.hexes, unit.passengers, strict=False):
        board.pin(at, badges.passenger(unit.side, rider.type))
    if unit.type in SLOW_KINDS:
        board.pin(unit.at, badges.pace(unit.kind.move_and_battle))
    if unit.steadfast:
        board.pin(unit.at, badges.steadfast())
    if unit.medals and unit.medals > 1:
        board.pin(unit.at, badges.medal(None, False, unit.medals, _LESSER))


def _outward(board: Board, at: Hex, from_bottom: bool) -> int:
    """The heading that leads off the board, or else toward the enemy."""
    col, row = col_row(at)
    if row in (0, board.rows - 1):
        return 90 if row else -90
    if col <= 1 or col >= board.last_col - 1:
        return 180 if col <= 1 else 0
    return -90 if from_bottom else 90
