"""The map that one game leaves to the next (F-CAM-6, F-CAM-10, F-CAM-11). It holds secrets."""

from copy import deepcopy

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.fof.board.card import Card
from core.fof.board.cover import make_known
from core.fof.campaign.tour import Tour
from core.fof.charts.items import Line
from core.fof.charts.terms import ENEMY, Control
from core.fof.grid import Place
from core.fof.mission import Mission
from core.fof.preparation.places import home_cards
from core.fof.state import State
from core.fof.units.unit import Unit


class Ground(Struct, frozen=True, omit_defaults=True):
    cards: list[Card]
    terrain_pile: list[str]
    enemies: list[Unit] = []
    controls: dict[Control, Place] = {}
    phones: bool = False
    last_id: int = 0
    last_enemy: int = 0


class Sortie(Mission, frozen=True, kw_only=True):
    """A mission with all that a campaign carries into it. Outside a campaign it is just the mission."""

    campaign: Tour | None = None
    ground: Ground | None = None

    @classmethod
    def of(cls, mission: Mission) -> "Sortie":
        return mission if isinstance(mission, Sortie) else cls(**asdict(mission))

    @property
    def mission(self) -> Mission:
        return Mission(**{name: getattr(self, name) for name in Mission.__struct_fields__})


def _quiet(card: Card) -> Card:
    return replace(
        deepcopy(card),
        fire=[],
        missions=[],
        markers=[],
        near_miss=False,
        thrown_smoke=0,
        burning=False,
        illumination=0,
        signals=[],
        line=Line.INTACT if card.line else None,
        ground=[],
    )


def for_another_try(state: State, *, phones: bool) -> Ground:
    """An enemy on the cards where the company sets up falls back, and any marker there goes."""
    homes = home_cards(state.mission)
    enemies = [deepcopy(unit) for unit in state.side(ENEMY) if unit.fights and unit.at not in homes]
    cards = [_quiet(card) for card in state.cards]
    for card in cards:
        card.unspotted = any(unit.at == card.at and not unit.spotted for unit in enemies)
        if card.at in homes and card.began_with is None:
            card.contacts = []
    controls = dict(state.controls)
    if any(unit.at == controls.get(Control.OUTPOST) for unit in enemies):
        del controls[Control.OUTPOST]
    return Ground(cards, list(state.terrain_pile), enemies, controls, phones, state.last_id, state.last_enemy)


def handed_on(ground: Ground) -> Ground:
    """Only the terrain, its cover and its mines."""
    cards = [
        replace(deepcopy(card), contacts=[], began_with=None, unspotted=False, line=None)
        for card in ground.cards
        if not card.at.staging
    ]
    for card in cards:
        for cover in card.covers:
            if not cover.letter and card.face_up:
                make_known(card, cover)
    return Ground(cards, ground.terrain_pile)
