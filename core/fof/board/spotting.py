"""Spotting, and all else by which the players come to know of the enemy (F-SPOT-1, F-SPOT-2, F-GEN-5)."""

from core.fof.attempts import Attempt, plan
from core.fof.board.card import Card
from core.fof.board.cover import make_known
from core.fof.board.sight import level_of, level_seen_by, obstacle
from core.fof.charts.action_deck import Mark
from core.fof.charts.terms import ENEMY, US, Source, Vof
from core.fof.charts.units import Kind
from core.fof.events import CoverRevealed, Spotted, UnspottedChanged
from core.fof.grid import Place, bearing
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit


def might_see(state: State, unit: Unit, card: Card) -> bool:
    """Whether the enemy is upstairs is a secret, so a card that has an upstairs is given the benefit."""
    top = card.level + card.terrain.upper_storey
    return card.face_up and obstacle(state, unit.at, level_of(state, unit), card.at, top) is None


def spotting(state: State, unit: Unit, place: Place) -> Attempt:
    top = level_seen_by(state, US, place, unspotted_too=True)
    if obstacle(state, unit.at, level_of(state, unit), place, top):
        return Attempt(Mark.CROSSHAIRS, (), 0, secret=True)
    attempts = (_against(state, unit, enemy) for enemy in state.at(place, ENEMY))
    easiest = max(attempts, key=lambda attempt: attempt.cards)
    return easiest._replace(cards=max(1, easiest.cards), secret=True)


def _against(state: State, unit: Unit, enemy: Unit) -> Attempt:
    concealment = state.map[enemy.at].concealment(bearing(enemy.at, unit.at))
    loud = enemy.vof is Vof.HEAVY or enemy.lobs
    return plan(
        state,
        unit,
        Mark.CROSSHAIRS,
        (Source.HIGHER, int(level_of(state, unit) > level_of(state, enemy))),
        (Source.SAME_CARD, int(unit.at == enemy.at)),
        (Source.TERRAIN, 1 if concealment == 0 else -1 if concealment >= 3 else 0),
        (Source.COVER, -(enemy.cover is not None)),
        (Source.STEALTH, -(enemy.kind in (Kind.SNIPER, Kind.SPOTTER) and not enemy.flipped)),
        (Source.TARGET_EXPERIENCE, -enemy.experience.bonus),
        (Source.EXPOSED, 2 * enemy.exposed),
        (Source.TARGET_WEAPON, 2 if loud else int(enemy.vof is Vof.AUTOMATIC)),
    )


def give_tag(state: State, enemy: Unit) -> None:
    enemy.spotted = state.enemy_ever_spotted = True
    if not enemy.tag:
        state.last_enemy += 1
        enemy.tag = f"e{state.last_enemy}"


def spot(referee: Referee, place: Place) -> None:
    """Every enemy on the card is spotted, and all that lies there is seen."""
    state = referee.state
    found = [enemy for enemy in state.at(place, ENEMY) if not enemy.spotted]
    for enemy in found:
        give_tag(state, enemy)
        for contact in state.contacts:
            if enemy.id in contact.never_spotted:
                contact.never_spotted.remove(enemy.id)
    card = state.map[place]
    if found:
        card.unspotted = False
        referee.tell(Spotted(tuple(enemy.who for enemy in found)))
    for cover in card.covers:
        if not cover.letter:
            make_known(card, cover)
            referee.tell(CoverRevealed(place, cover.kind, cover.type.title))
    for lying in card.ground:
        lying.known = True


def notice(referee: Referee, occupants: dict[Place, list[Unit]]) -> None:
    """Enemies beside a spotted one are spotted, and the company searches the cards that it has to itself."""
    for card in referee.state.cards:
        units = occupants.get(card.at, ())
        hidden = any(not unit.spotted for unit in units)
        if hidden and any(unit.side is ENEMY and unit.spotted for unit in units):
            spot(referee, card.at)
            hidden = False
        elif units and not hidden and _has_secrets(card):
            spot(referee, card.at)
        if hidden != card.unspotted:
            card.unspotted = hidden
            referee.tell(UnspottedChanged(card.at, hidden))


def _has_secrets(card: Card) -> bool:
    return not (all(cover.letter for cover in card.covers) and all(lying.known for lying in card.ground))
