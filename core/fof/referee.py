"""The referee at work: it holds the state, draws the cards and writes down what happens."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from core.engine.chance import Chance
from core.fof.charts.action_deck import ActionCard
from core.fof.charts.awards import POINTS, Award
from core.fof.charts.readings import LARGEST_RANDOM, Drawn, Face, random_number, weighted
from core.fof.events import Awarded, Happened, Purpose, RandomNumber, Reshuffled
from core.fof.log import AwardLine
from core.fof.state import State
from core.fof.steps import Step
from core.fof.units.unit import Unit

T = TypeVar("T")


class Referee:
    def __init__(self, state: State, chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.events: list[Happened] = []
        self._reshuffled = False

    def tell(self, event: Happened, about: Unit | None = None, *, secret: bool = False) -> None:
        """Nobody learns of what is secret, or about an unspotted enemy, until the mission is over."""
        audience = () if secret or (about and not about.spotted) else None
        self.events.append(replace(event, phase=self.state.section, audience=audience))
        if self._reshuffled:
            self._reshuffled = False
            self.events.append(Reshuffled(phase=self.state.section, audience=audience))

    def then(self, *steps: Step) -> None:
        """Do these next, in this order."""
        self.state.stack.extend(reversed(steps))

    def draw(self, count: int, purpose: str, *, finish: bool = True) -> list[ActionCard]:
        cards = self.state.deck.draw(self.chance, count, purpose)
        if finish:
            self.finish_draw()
        return cards

    def finish_draw(self) -> None:
        self._reshuffled |= self.state.deck.finish()

    def random(self, size: int, purpose: str) -> tuple[int, tuple[Drawn, ...]]:
        """R(size), and the card that gave it (F-GEN-2)."""
        if size == 1:
            return 1, ()
        if size > LARGEST_RANDOM:
            return self.chance.pick(range(1, size + 1), purpose), ()
        (card,) = self.draw(1, purpose)
        number = random_number(card, size)
        return number, (Drawn(card.number, Face.RANDOM, number, size),)

    def roll(self, size: int, purpose: Purpose, *, secret: bool = False) -> int:
        """R(size), told as an event of its own."""
        number, cards = self.random(size, purpose)
        if cards:
            self.tell(RandomNumber(purpose, cards=cards), secret=secret)
        return number

    def pick(self, candidates: Sequence[T], purpose: Purpose, *, secret: bool = False) -> T:
        return candidates[self.roll(len(candidates), purpose, secret=secret) - 1]

    def best(
        self, candidates: Sequence[T], key: Callable[[T], Any], purpose: Purpose, *, secret: bool = False
    ) -> T:
        """The candidate with the lowest key. A tie is a random pick."""
        keys = [key(candidate) for candidate in candidates]
        lowest = min(keys)
        tied = [candidate for candidate, its in zip(candidates, keys, strict=True) if its == lowest]
        return self.pick(tied, purpose, secret=secret)

    def shuffled(self, candidates: Sequence[T], purpose: Purpose) -> Iterator[T]:
        """Each is picked only when its turn comes."""
        left = list(candidates)
        while left:
            yield left.pop(self.roll(len(left), purpose) - 1)

    def redraws(
        self, entries: Sequence[tuple[T, int]], purpose: Purpose
    ) -> Iterator[tuple[T, tuple[Drawn, ...]]]:
        """A weighted pick, then picks among the rest for as long as the caller asks (F-GEN-2)."""
        left = list(entries)
        while left:
            size = sum(weight for _, weight in left) if len(left) > 1 else 1
            number, cards = self.random(size, purpose)
            chosen = weighted(left, number)
            yield chosen, cards
            left = [entry for entry in left if entry[0] != chosen]

    def award(self, award: Award, times: int = 1) -> None:
        points = self.state.mission.awards.get(award, POINTS[award]) * times
        if points:
            self.state.awards.append(AwardLine(self.state.turn, award, points))
            self.tell(Awarded(award, points))
