"""The pictures that go with the general and special rules: a card, a piece, some dice or a small position."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from bot.narration.language import Say
from core.m44.board import BOARDS, BoardSize, Face, Hex
from core.m44.cards import Card
from core.m44.dice import Die
from core.m44.obstacles import Obstacle
from core.m44.scenario import Exit, Map, Minefield, Objective, Scenario, SuddenDeath, Tile
from core.m44.sides import BySide, Side
from core.m44.terrain import Terrain
from core.m44.turn_summary import Gain, Loss, Motion, Shot, Track, TurnSummary
from core.m44.unit_kinds import UNITS, UnitType
from core.m44.units import Unit
from core.m44.view import OrderedUnit, Standing, View
from renderers.m44.cards import card_face
from renderers.m44.dice import Roll
from renderers.m44.marks import Sight
from renderers.m44.sheets import CardSheet, DiceSheet, PieceSheet, map_sheet
from renderers.sheet import Sheet

# From the translator and the topic's translated title.
Illustrate = Callable[[Say, str], Sheet]

ALLIES, AXIS = Side.ALLIES, Side.AXIS
F3, F4, F5, G5, H5, F6, G6, G7, G9 = map(
    BOARDS[BoardSize.STANDARD].by_name.__getitem__, ("F3", "F4", "F5", "G5", "H5", "F6", "G6", "G7", "G9")
)


def card(which: Card) -> Illustrate:
    return lambda say, title: CardSheet(card_face(which, say))


def piece(what: UnitType | Terrain | Obstacle, face: Face = Face.COUNTRY) -> Illustrate:
    unit = what if isinstance(what, UnitType) else None
    terrain = what if isinstance(what, Terrain) else None
    obstacle = what if isinstance(what, Obstacle) else None
    return lambda say, title: PieceSheet(title, unit, terrain, obstacle, face)


def _dice(*faces: Die, scoring: tuple[Die, ...] = ()) -> Illustrate:
    return lambda say, title: DiceSheet(Roll(faces, scoring, title))


def _unit(at: Hex, side: Side = ALLIES, kind: UnitType = UnitType.INFANTRY, **details: Any) -> Unit:
    figures = 3 if kind is UnitType.TRUCK else UNITS[kind].figures
    return Unit(at, at, side, kind, figures, figures, **details)


@dataclass(frozen=True)
class _Position:
    units: Sequence[Unit] = ()
    tiles: tuple[Tile, ...] = ()
    trail: TurnSummary = TurnSummary(ALLIES)  # noqa: RUF009 - frozen
    orders: tuple[OrderedUnit, ...] = ()
    objectives: tuple[Objective, ...] = ()
    exits: tuple[Exit, ...] = ()
    sudden_death: tuple[SuddenDeath, ...] = ()
    stars: tuple[Hex, ...] = ()
    minefields: tuple[Minefield, ...] = ()
    smoke: tuple[Hex, ...] = ()
    sight: Sight | None = None
    tally: int = 0
    size: BoardSize = BoardSize.STANDARD
    # Empty is the whole board.
    focus: tuple[Hex, ...] = (G5,)

    def __call__(self, say: Say, title: str) -> Sheet:
        scenario = Scenario(
            title,
            Map(self.size, tiles=self.tiles),
            units=(),
            cards=BySide(4, 4),
            medals=BySide(4, 4),
            objectives=self.objectives,
            sudden_death=self.sudden_death,
            exits=self.exits,
            markers=self.stars,
        )
        standing = Standing(medals=0, needed=4, cards=4, truck_tally=self.tally)
        view = View(
            scenario=scenario,
            turn=1,
            active=ALLIES,
            standings=BySide(Standing(medals=0, needed=4, cards=4), standing),
            units=tuple(self.units),
            fixtures=(),
            minefields=self.minefields,
            smoke=self.smoke,
            holders=(None,) * len(self.objectives),
            orders=self.orders,
            this_turn=self.trail,
        )
        return map_sheet(view, say, focus=self.focus, sight=self.sight)


_FACING = (_unit(F4), _unit(G5, AXIS))
_SHOT = Shot(ALLIES, F4, G5, (Die.FLAG, Die.STAR, Die.ARMOR), 0)
_DRIVEN_BACK = Track(AXIS, Motion.RETREAT, (G5, G6))
_BATTLE = _Position(_FACING, trail=TurnSummary(ALLIES, shots=(_SHOT,)))
_GROUND_TAKEN = _Position(
    (_unit(G5, kind=UnitType.ARMOR), _unit(G6, AXIS)),
    trail=TurnSummary(ALLIES, tracks=(_DRIVEN_BACK, Track(ALLIES, Motion.TAKE_GROUND, (F4, G5)))),
)
_ARRIVAL = _Position((_unit(G5),), trail=TurnSummary(ALLIES, tracks=(Track(ALLIES, Motion.ARRIVAL, (G5,)),)))
_OBJECTIVE = _Position((_unit(F4),), objectives=(Objective((G5,), ALLIES),))
_EXIT = _Position((_unit(G7),), exits=(Exit(ALLIES, (G9,)),), focus=(G9,))
_BOARD = _Position(focus=())

# By the id of the rule that a topic explains.
EXAMPLES: dict[str, Illustrate] = {
    "M-TRN-1": card(Card.ATTACK_CENTER),
    "M-TRN-2": _Position((_unit(F4), _unit(H5), _unit(G7, AXIS)), orders=(OrderedUnit(F4, ALLIES),)),
    "M-TRN-3": _Position(
        (_unit(G5),), trail=TurnSummary(ALLIES, tracks=(Track(ALLIES, Motion.MOVE, (F3, F4, G5)),))
    ),
    "M-TRN-4": _BATTLE,
    "M-TRN-5": card(Card.RECON_CENTER),
    "M-BAT-8": _dice(Die.INFANTRY, Die.INFANTRY, Die.ARMOR, Die.GRENADE, Die.STAR, Die.FLAG),
    "M-BAT-6": _Position(_FACING, (Tile(G5, Terrain.FOREST),), TurnSummary(ALLIES, shots=(_SHOT,))),
    "M-LOS-2": _Position(
        (_unit(F5), _unit(H5, AXIS)), (Tile(G5, Terrain.FOREST),), sight=Sight(F5, H5, (G5,))
    ),
    "M-BRD-7": _BOARD,
    "M-BRD-5": _BOARD,
    "M-BRD-10": _Position(
        (_unit(F4), _unit(H5, leader=True), replace(_unit(G6, AXIS, steadfast=True), figures=3)),
        trail=TurnSummary(
            ALLIES,
            tracks=(Track(ALLIES, Motion.MOVE, (F3, F4)), _DRIVEN_BACK),
            shots=(_SHOT,),
            losses=(Loss(AXIS, UnitType.INFANTRY, G5, 1, False),),
        ),
        orders=(OrderedUnit(F4, ALLIES, moved=True, acted=True), OrderedUnit(H5, ALLIES)),
    ),
    "X-GEN-2": piece(UnitType.AIRPLANE),
    "M-RET-1": _Position(
        (_unit(F4), _unit(G6, AXIS)), trail=TurnSummary(ALLIES, tracks=(_DRIVEN_BACK,), shots=(_SHOT,))
    ),
    "M-TG-1": _GROUND_TAKEN,
    "M-TG-5": _GROUND_TAKEN,
    "T-RES-1": _Position(
        (_unit(F4, kind=UnitType.TRUCK), _unit(G5)),
        trail=TurnSummary(ALLIES, gains=(Gain(ALLIES, F4, G5, 1),)),
    ),
    "M-MED-1": _OBJECTIVE,
    "M-MED-4": _OBJECTIVE,
    "M-CARD-21": card(Card.AMBUSH),
    "T-MED-3": _Position((_unit(F4, kind=UnitType.TRUCK), _unit(G5, AXIS)), tally=2),
    "X-UNI-14": _Position((_unit(F3, kind=UnitType.BIG_GUNS), _unit(G5, AXIS, crosshairs=(F3,)))),
    "X-GEN-1": _Position(stars=(G5,)),
    "X-RUS-2": card(Card.DIRECT_FROM_HQ),
    "X-USM-1": card(Card.MOVE_OUT),
    "X-ITA-3": card(Card.DIRECT_FROM_HQ),
    "M-SET-5": card(Card.PROBE_CENTER),
    "X-BLITZ-3": card(Card.ARTILLERY_BOMBARD),
    "M-AIR-1": card(Card.AIR_POWER),
    "X-BRI-1": _BATTLE,
    "X-ITA-1": _dice(Die.FLAG),
    "T-OPEN-11": piece(UnitType.TRUCK),
    "X-BLITZ-2": piece(UnitType.ARMOR),
    "X-DES-1": piece(UnitType.ARMOR, Face.DESERT),
    "X-NIGHT-1": _dice(Die.STAR, Die.INFANTRY, Die.FLAG, Die.ARMOR, scoring=(Die.STAR,)),
    "X-FOG-1": _dice(Die.INFANTRY, Die.ARMOR, Die.GRENADE, scoring=(Die.GRENADE,)),
    "X-TER-44": piece(Terrain.FLOODED_FIELD),
    "X-SMOKE-1": _Position(smoke=(F5, G5, H5)),
    "T-REC-1": card(Card.MEDICS),
    "X-HQ-1": piece(Terrain.HEADQUARTERS),
    "X-BLOW-1": piece(Obstacle.BROKEN_BRIDGE),
    "M-PAR-1": _ARRIVAL,
    "T-REI-2": _ARRIVAL,
    "T-REI-1": piece(Terrain.AIRFIELD),
    "X-ABT-1": piece(UnitType.ARMOR),
    "M-MED-11": _EXIT,
    "T-OPEN-20": _EXIT,
    "M-MED-14": _BOARD,
    "X-JAP-1": piece(UnitType.INFANTRY),
    "X-MINE-3": _Position(minefields=(Minefield(F5, AXIS), Minefield(H5, AXIS, strength=2))),
    "X-CAM-1": _Position((_unit(G5, AXIS, camouflaged=True),), (Tile(G5, Terrain.FOREST),)),
    "T-LC-1": _Position((_unit(G5, aboard=True),), tuple(Tile(at, Terrain.OCEAN) for at in (F4, F5, G5, H5))),
    "T-BOAT-1": _Position(
        (_unit(G5, boats=True),), tuple(Tile(at, Terrain.RIVER, course=(0, 3)) for at in (F5, G5, H5))
    ),
    "T-HERO-1": _Position((_unit(G5, leader=True),)),
    "M-MED-12": _Position(sudden_death=(SuddenDeath(ALLIES, (F6, G6), 2),)),
    "X-SCN-1": _OBJECTIVE,
    "X-SCN-2": _OBJECTIVE,
    "X-SCN-8": card(Card.AIR_POWER),
    "X-SCN-9": card(Card.AIR_POWER),
    "X-SCN-10": card(Card.BARRAGE),
    "X-SCN-11": _BATTLE,
    "X-SCN-13": piece(UnitType.ARMOR),
    "X-SCN-15": piece(Terrain.HILL),
    "X-SCN-16": piece(Terrain.OASIS),
    "X-SCN-17": _dice(Die.GRENADE, Die.STAR, scoring=(Die.GRENADE,)),
    "X-SCN-18": piece(UnitType.ARMOR, Face.WINTER),
    "X-BRK-2": _Position(size=BoardSize.BREAKTHROUGH, focus=()),
    "X-OVL-3": _Position(size=BoardSize.OVERLORD, focus=()),
}


def example(rule: str) -> Illustrate:
    return EXAMPLES.get(rule, _BOARD)
