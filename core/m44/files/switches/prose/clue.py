"""What it takes for a sentence to name a rule, and what is then read from it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from core.m44.files.switches.prose import terms
from core.m44.files.switches.prose.sentences import Sentence, words_of
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, Side
from core.m44.unit_kinds import Arm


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


def for_side(side: Side | None, *endings: str, numbers: Iterable[int | None] = ()) -> Hint:
    """A star if the side is known and one ending fits, and otherwise a question."""
    keys = [f"{each}{ending}" for each in ([side] if side else SIDES) for ending in endings or ("",)]
    return star(*keys, numbers=numbers) if len(keys) == 1 else ask(keys, numbers)


def by_side(term: Term, done: Callable[[Scenario], object] = lambda scenario: False) -> Read:
    """The rule is for the side that does what the term names."""
    return lambda scenario, sentence: DONE if done(scenario) else for_side(sentence.actor(term))


ARMS = {Arm.INFANTRY: terms.INFANTRY, Arm.ARMOR: terms.ARMOR, Arm.ARTILLERY: terms.ARTILLERY}
# The words for each kind of place.
GROUNDS = {
    "towns": terms.TOWN,
    "bridges": terms.BRIDGE,
    "bunkers": terms.BUNKER,
    "hills": terms.HILL,
    "forests": terms.FOREST,
    "marshes": terms.MARSH,
    "rivers": terms.RIVER,
}
_ANY_GROUND = terms.TOWN | terms.BRIDGE | terms.BUNKER | terms.HILL | terms.FOREST | terms.RIVER | terms.BEACH
_SHORTEST_NAME = 3
_NO_NAME = frozenset(
    {"the", "les", "des", "der", "die", "das", "sur", "mer", "del", "saint", "sainte", "and"}
)


def arms_in(sentence: Sentence) -> list[Arm]:
    return [arm for arm, term in ARMS.items() if sentence.has(term)]


def grounds_in(sentence: Sentence) -> list[str]:
    return [kind for kind, term in GROUNDS.items() if sentence.has(term)]


def _is_common(word: str, term: Term) -> bool:
    return any(term.pattern(language).fullmatch(word) for language in terms.LANGUAGES)


def is_named(sentence: Sentence, label: str) -> bool:
    """Whether the sentence has a telling word of this label."""
    common = _ANY_GROUND | terms.ALLIES | terms.AXIS
    telling = {
        w
        for w in words_of(label)
        if len(w) >= _SHORTEST_NAME and w not in _NO_NAME and not _is_common(w, common)
    }
    return not telling.isdisjoint(sentence.words.split())


def has_names(sentence: Sentence, *own: Term) -> bool:
    """Whether it seems to name a particular place. `own` are the rule's words, often in capitals."""
    common = (
        _ANY_GROUND,
        terms.ALLIES,
        terms.AXIS,
        terms.PLAYER,
        terms.HEX,
        terms.UNIT,
        terms.MEDAL,
        terms.HOLD,
        *ARMS.values(),
    )
    rest = sentence
    for term in (*own, *common):
        rest = rest.without(term)
    return not sentence.names().isdisjoint(rest.words.split())
