"""What it takes for a sentence to name a rule, and what is then read from it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, Side


@dataclass(frozen=True)
class Hint:
    """Choices of the clue's switch. With none, the scenario has the rule already, unless it is `lacking`."""

    keys: tuple[str, ...] = ()
    # The players must pick among the keys.
    question: bool = False
    # The numbers in the sentence that this reading explains.
    numbers: Collection[int] = ()
    lacking: bool = False


DONE = Hint()
LACKING = Hint(lacking=True)

# None: on a closer look, the sentence is not about this rule.
Read = Callable[[Scenario, Sentence], Hint | None]


@dataclass(frozen=True)
class Clue:
    # Empty for a plain statement of what a scenario has, which is checked after the switches.
    switch: str
    # The sentence has all of these. The first names the rule.
    says: tuple[Term, ...]
    read: Read
    # The alarm words, and the numbers, that belong to telling this rule.
    covers: tuple[Term, ...] = ()
    numbers: Collection[int] = ()
    unless: Term | None = None
    # A following sentence with this word goes on explaining the rule.
    goes_on: Term | None = None


def star(*keys: str, numbers: Iterable[int | None] = ()) -> Hint:
    return Hint(keys, numbers=set(filter(None, numbers)))


def ask(keys: Iterable[str], numbers: Iterable[int | None] = ()) -> Hint:
    listed = tuple(dict.fromkeys(keys))
    return Hint(listed, question=True, numbers=set(filter(None, numbers))) if listed else LACKING


def holds(condition: object, numbers: Iterable[int] = ()) -> Hint:
    return Hint(numbers=set(numbers)) if condition else LACKING


def on(scenario: Scenario, sentence: Sentence) -> Hint:
    return star("on")


def sides_for(side: Side | None) -> tuple[Side, ...]:
    """Both, where the sentence does not say which."""
    return (side,) if side else SIDES


def for_side(side: Side | None, *endings: str, numbers: Iterable[int | None] = ()) -> Hint:
    """A star if the side is known and one ending fits, and otherwise a question."""
    keys = [f"{each}{ending}" for each in sides_for(side) for ending in endings or ("",)]
    return star(*keys, numbers=numbers) if len(keys) == 1 else ask(keys, numbers)


def agrees(
    sentence: Sentence, sides: Iterable[Side | None], stated: int | None = None, counts: Collection[int] = ()
) -> Hint:
    """For a rule that the scenario has for these sides. A sentence that says otherwise is not enforced."""
    same_side = not sentence.sides or not sentence.sides.isdisjoint(sides)
    return holds(same_side and (stated is None or stated in counts), sentence.numbers if counts else ())


def by_side(term: Term, having: Callable[[Scenario], Iterable[Side | None]]) -> Read:
    """The rule is for the side that does what the term names. `having` gives those that have it already."""

    def read(scenario: Scenario, sentence: Sentence) -> Hint:
        sides = set(filter(None, having(scenario)))
        return agrees(sentence, sides) if sides else for_side(sentence.actor(term))

    return read
