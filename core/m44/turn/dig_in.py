"""Dig In (M-CARD-15). The sandbags are laid as the card is shown, since sooner they would give it away."""

from core.m44.board import Hex
from core.m44.effects import EFFECTS
from core.m44.events import ObstaclePlaced
from core.m44.obstacles import Obstacle
from core.m44.referee import Referee
from core.m44.state import Command, State
from core.m44.turn.orders import ordered_units


def has_room(state: State, at: Hex) -> bool:
    return state.field.ground[at].takes_sandbags and at not in state.sandbags


def sites(state: State, command: Command) -> list[Hex]:
    """Where sandbags will lie once this command ends."""
    if not EFFECTS[command.effect].digs_in:
        return []
    return [unit.at for unit, _ in ordered_units(state, command) if has_room(state, unit.at)]


def lay_sandbags(referee: Referee, command: Command) -> None:
    for at in sites(referee.state, command):
        referee.state.sandbags.add(at)
        referee.emit(ObstaclePlaced(referee.name(at), Obstacle.SANDBAGS))
