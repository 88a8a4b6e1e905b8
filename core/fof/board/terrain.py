"""Dealing and revealing terrain (F-TER-3, F-MAP-1 to F-MAP-3)."""

from core.fof.board.card import Card
from core.fof.board.sight import level_seen_by, obstacle, us_viewpoints
from core.fof.charts.terms import US
from core.fof.charts.terrain import HILL, STAGING
from core.fof.events import TerrainRevealed
from core.fof.grid import LONGEST_RANGE, STAGING_ROW, Place, distance
from core.fof.referee import Referee


def deal_map(referee: Referee) -> None:
    state = referee.state
    plan = state.mission.map
    fixed = {card.at: card for card in plan.fixed}
    if plan.staging:
        for place in state.mission.row(STAGING_ROW):
            state.lay(Card(place, STAGING))
    for row in range(1, plan.rows + 1):
        for place in state.mission.row(row):
            chosen = fixed.get(place)
            card = Card(place, chosen.terrain, chosen.level) if chosen else _deal(referee, place)
            card.own = state.mission.theatre.terrain.get(card.design)
            card.face_up = not plan.face_down or row <= max(1, plan.line_row)
            state.lay(card)


def extend_map(referee: Referee, place: Place) -> None:
    card = _deal(referee, place)
    referee.state.lay(card)
    _show(referee, card)


def reveal_terrain(referee: Referee) -> None:
    """Nearest first, since a card that is turned up may let sight through to the next."""
    state = referee.state
    hidden = [card for card in state.cards if not card.face_up]
    viewpoints = us_viewpoints(state) if hidden else []
    for span in range(LONGEST_RANGE + 1):
        for at, level in viewpoints:
            for card in hidden:
                if card.face_up or distance(at, card.at) != span:
                    continue
                top = level_seen_by(state, US, card.at, unspotted_too=True)
                if obstacle(state, at, level, card.at, top) is None:
                    _show(referee, card)


def _deal(referee: Referee, place: Place) -> Card:
    pile, theatre = referee.state.terrain_pile, referee.state.mission.theatre
    level = 1
    while True:
        if not pile:
            pile.extend(theatre.terrain_deck())
        design = referee.chance.take(pile, "terrain")
        if design != HILL:
            return Card(place, design, level, own=theatre.terrain.get(design))
        level += 1


def _show(referee: Referee, card: Card) -> None:
    card.face_up = True
    referee.tell(TerrainRevealed(card.at, card.terrain.kind, card.level, card.terrain.title))
