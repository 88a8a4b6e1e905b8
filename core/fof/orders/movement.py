"""Orders to move (F-ACT-13 to F-ACT-19)."""

from collections.abc import Iterable, Iterator

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, Outcome
from core.fof.board import movement
from core.fof.board.cover import can_seek, find_cover, has_room, seeking
from core.fof.charts.orders import OrderKind
from core.fof.grid import Place, neighbours
from core.fof.orders.catches import catches_of_a_move
from core.fof.orders.order import CARRIERS, ON_FOOT, Command, Order, place_of
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.steps import ChooseStorey


def areas(state: State, place: Place) -> Iterator[Target]:
    yield Target(place)
    for cover in state.map[place].covers:
        if cover.letter:
            yield Target(place, cover.letter)


def _why_no_room(command: Command, target: Target) -> Refused | None:
    """A marker that an unspotted enemy holds looks free. The unit then ends up in the open."""
    state, _, unit = command
    place = place_of(target)
    cover = state.map[place].cover_lettered(target.cover)
    if place == unit.at and cover == unit.cover:
        return Refused(phrase("It is already there."), "F-ACT-18")
    if cover is not None and not has_room(state, unit, place, cover, as_known=True):
        return Refused(phrase("That cover is full, or the enemy holds it."), "F-TER-4")
    return None


class Move(Order):
    kind = OrderKind.MOVE
    takers = ON_FOOT
    while_pinned = True
    changes_card = True
    stirs = True
    no_target = phrase("It cannot enter any adjacent card.")

    def refusal(self, command: Command) -> Refused | None:
        return movement.why_not_leave(command.state, command.unit)

    def targets(self, command: Command) -> Iterable[Target]:
        return [area for place in self._cards(command) for area in areas(command.state, place)]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        return self._why_not_card(command, place_of(target)) or _why_no_room(command, target)

    def legal_targets(self, command: Command) -> list[Target]:
        """The same checks, made once for all the areas of a card."""
        cards = (place for place in self._cards(command) if not self._why_not_card(command, place))
        found = (area for place in cards for area in areas(command.state, place))
        return [area for area in found if not _why_no_room(command, area)]

    def _cards(self, command: Command) -> list[Place]:
        return [place for place in neighbours(command.unit.at) if place in command.state.map]

    def _why_not_card(self, command: Command, place: Place) -> Refused | None:
        return movement.why_not_enter(command.state, command.unit, place)

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return catches_of_a_move(command.state, [command.unit], target)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        self._go(referee, command, target, unseen=False)

    def _go(self, referee: Referee, command: Command, target: Target, *, unseen: bool) -> None:
        place = place_of(target)
        cover = command.state.map[place].cover_lettered(target.cover)
        movement.move(referee, command.unit, place, cover, unseen=unseen)


class Infiltrate(Move):
    kind = OrderKind.INFILTRATE
    takers = CARRIERS
    while_pinned = False

    def refusal(self, command: Command) -> Refused | None:
        return super().refusal(command) or movement.why_not_infiltrate(command.unit)

    def _why_not_card(self, command: Command, place: Place) -> Refused | None:
        return movement.why_not_creep(command.state, command.unit, place) or super()._why_not_card(
            command, place
        )

    def attempt(self, command: Command, target: Target) -> Attempt:
        return movement.infiltrating(command.state, command.unit)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        self._go(referee, command, target, unseen=outcome.success)


class MoveWithin(Move):
    kind = OrderKind.MOVE_WITHIN
    takers = CARRIERS
    changes_card = False
    repeatable = True
    no_target = phrase("There is no other area on its card. Seek cover to make one.")

    def refusal(self, command: Command) -> Refused | None:
        return movement.why_stuck(command.unit)

    def targets(self, command: Command) -> Iterable[Target]:
        state, _, unit = command
        here = state.map[unit.at].letter_of(unit.cover)
        return [area for area in areas(state, unit.at) if area.cover != here]

    def _cards(self, command: Command) -> list[Place]:
        return [command.unit.at]

    def _why_not_card(self, command: Command, place: Place) -> Refused | None:
        return None if place == command.unit.at else self.refuse(phrase("Name another area of its own card."))


class InfiltrateWithin(MoveWithin):
    kind = OrderKind.INFILTRATE_WITHIN
    while_pinned = False

    def refusal(self, command: Command) -> Refused | None:
        state, _, unit = command
        unable = super().refusal(command) or movement.why_not_infiltrate(unit)
        return unable or movement.why_not_creep(state, unit, unit.at)

    def attempt(self, command: Command, target: Target) -> Attempt:
        return movement.infiltrating(command.state, command.unit)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        self._go(referee, command, target, unseen=outcome.success)


class SeekCover(Order):
    kind = OrderKind.SEEK_COVER
    takers = CARRIERS
    while_pinned = True

    def refusal(self, command: Command) -> Refused | None:
        state, _, unit = command
        if unit.cover is not None:
            return self.refuse(phrase("It is already under cover."))
        if not can_seek(state, unit):
            return Refused(phrase("There is no more cover to find on this card."), "F-MOV-5")
        return movement.why_stuck(unit)

    def attempt(self, command: Command, target: Target) -> Attempt:
        return seeking(command.state, command.unit)

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return catches_of_a_move(command.state, [command.unit], Target(command.unit.at))

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        if outcome.success:
            cover = find_cover(referee, unit)
            movement.move(referee, unit, unit.at, cover)
            if cover + 1 < len(state.map[unit.at].covers) and has_room(state, unit, unit.at, cover + 1):
                referee.then(ChooseStorey(unit.id, cover + 1))
