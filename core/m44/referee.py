"""What the rules need while they change a battle: its state, the dice, and a record of what happens."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from msgspec.structs import replace

from core.engine.chance import Chance
from core.engine.event import Event
from core.engine.phrase import Phrase
from core.m44.board import Hex
from core.m44.cards import CARDS, Card
from core.m44.dice import FACES, Die
from core.m44.events import CardPlayed, Noted, Purpose, Rolled, Troops
from core.m44.seats import section_names
from core.m44.sides import Side
from core.m44.state import State, Step
from core.m44.units import Unit

T = TypeVar("T")


class Referee:
    """It lives for one action, that of `seat`."""

    def __init__(self, state: State, chance: Chance, seat: str | None = None) -> None:
        self.state = state
        self.chance = chance
        self.seat = seat
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def note(self, text: Phrase, rule: str) -> None:
        self.events.append(Noted(text, rule))

    def then(self, *steps: Step) -> None:
        """Do these next, in this order."""
        self.state.stack += reversed(steps)

    def name(self, at: Hex) -> str:
        return self.state.board.names[at]

    def troops(self, unit: Unit, at: Hex | None = None) -> Troops:
        return Troops(unit.side, unit.type, self.name(unit.at if at is None else at), unit.figures)

    def pick(self, pool: Sequence[T], purpose: str) -> T:
        self.show_cards()
        return self.chance.pick(pool, purpose)

    def roll(self, dice: int) -> tuple[Die, ...]:
        self.show_cards()
        fixed = self.state.fixed_dice[:dice]
        self.state.fixed_dice = self.state.fixed_dice[dice:]
        return (*fixed, *[self.chance.pick(FACES, "battle die") for _ in range(dice - len(fixed))])

    def roll_for(
        self, side: Side, purpose: Purpose, why: Phrase, dice: int, wanted: Collection[Die]
    ) -> list[Die]:
        """Roll in the open, and give the faces that count."""
        faces = self.roll(dice)
        self.emit(Rolled(side, purpose, why, faces, tuple(face for face in Die if face in wanted)))
        return [face for face in faces if face in wanted]

    def show_cards(self) -> None:
        """From the first step that cannot be undone, the acting seat's card is no secret."""
        state = self.state
        for command in state.commands:
            if command.seat != self.seat or command.shown:
                continue
            command.cards = tuple([replace(play, shown=True) for play in command.cards])
            state.trail = replace(state.trail, cards=(*state.trail.cards, *[p.card for p in command.cards]))
            for play in command.cards:
                named = play.acts_as is Card.INFANTRY_ASSAULT or (
                    state.scenario.overlord and play.acts_as and not CARDS[play.acts_as].tactic
                )
                one_section = named and len(play.sections) == 1
                section = section_names(state, play.seat)[play.sections[0]] if one_section else None
                self.emit(
                    CardPlayed(play.seat, play.card, play.acts_as, section, play.fallback, play.air_strike)
                )
