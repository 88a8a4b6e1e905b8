"""The classes of unit, the kinds of ground and the places that a sentence refers to."""

from core.m44.files.switches.places import Place, landmarks, places
from core.m44.files.switches.prose import terms as t
from core.m44.files.switches.prose.sentences import Sentence, words_of
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Scenario
from core.m44.unit_kinds import Arm

ARMS = {Arm.INFANTRY: t.INFANTRY, Arm.ARMOR: t.ARMOR, Arm.ARTILLERY: t.ARTILLERY}
# The words for each kind of place.
GROUNDS = {
    "towns": t.TOWN,
    "bridges": t.BRIDGE,
    "bunkers": t.BUNKER,
    "hills": t.HILL,
    "forests": t.FOREST,
    "marshes": t.MARSH,
    "rivers": t.RIVER,
}
_ANY_GROUND = t.TOWN | t.BRIDGE | t.BUNKER | t.HILL | t.FOREST | t.RIVER | t.BEACH
_BANK = Term(
    "(adjacent|next) to|beside|banks?|along",
    "adjacent*|bord|rives?|long",
    "angrenzend*|*ufer*|neben",
    "adiacent[ei]|riv[ae]|lungo",
)
_SHORTEST_NAME = 3
_NO_NAME = frozenset(
    {"the", "les", "des", "der", "die", "das", "sur", "mer", "del", "saint", "sainte", "and"}
)


def arms_in(sentence: Sentence) -> list[Arm]:
    return [arm for arm, term in ARMS.items() if sentence.has(term)]


def grounds_in(sentence: Sentence) -> list[str]:
    return [kind for kind, term in GROUNDS.items() if sentence.has(term)]


def _is_common(word: str, term: Term) -> bool:
    return any(term.pattern(language).fullmatch(word) for language in t.LANGUAGES)


def is_named(sentence: Sentence, label: str) -> bool:
    """Whether the sentence has a telling word of this label."""
    common = _ANY_GROUND | t.ALLIES | t.AXIS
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
        t.ALLIES,
        t.AXIS,
        t.PLAYER,
        t.HEX,
        t.UNIT,
        t.MEDAL,
        t.HOLD,
        *ARMS.values(),
    )
    return not sentence.names().isdisjoint(sentence.without(*own, *common).words.split())


def places_meant(scenario: Scenario, sentence: Sentence) -> tuple[list[Place], bool]:
    """The places that a sentence may be about, and whether it is certainly the one."""
    known, kinds = places(scenario), grounds_in(sentence)
    if sentence.has(t.RIVER, _BANK) and kinds == ["rivers"] and "banks" in known:
        return [known["banks"]], not sentence.without(_BANK).has(t.SOME)
    kinds = [kind for kind in kinds if kind != "rivers"]
    named = [place for place in known.values() if is_named(sentence, place.name)]
    if fitting := [place for place in named if place.kind in kinds or not kinds]:
        return fitting, len(fitting) == 1 and len(kinds) < 2
    if sentence.has(t.MARKED) and "stars" in known:
        return [known["stars"]], True
    alike = [place for place in known.values() if place.kind in kinds]
    groups = [place for place in alike if place.key != place.kind]
    if len(groups) == 1 and len(kinds) == 1:
        return groups, True
    return (alike or landmarks(scenario)), False
