"""What a scenario's prose asks for, and what of it is still not enforced."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from core.m44.files.editor.tags import loose_arrow
from core.m44.files.switches.catalogue import BY_NAME, apply_switches, choice_of, switch_of
from core.m44.files.switches.prose import armies, cards, ground, medals, terms, units, victory
from core.m44.files.switches.prose.clue import DONE, LACKING, Clue, Hint, for_side
from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.splitting import sentences_of
from core.m44.scenario import Scenario

CLUES = (*ground.CLUES, *victory.CLUES, *medals.CLUES, *cards.CLUES, *armies.CLUES, *units.CLUES)

# A condition that a clue does not account for may change its meaning, so the players must judge.
_CONDITIONS = (terms.IF, terms.EXCEPT)

# The rules that one sentence tells of.
Findings = list[tuple[Clue, Hint]]


@dataclass(frozen=True)
class Star:
    """A sentence that asks for a switch. For a question, the keys are the answers to pick from."""

    switch: str
    quote: str
    keys: tuple[str, ...]
    question: bool = False

    def is_met(self, keys: Collection[str]) -> bool:
        if self.question:
            return any(key in self.keys for key in keys)
        return set(self.keys).issubset(keys)


@lru_cache(maxsize=16)
def stars_of(original: Scenario) -> tuple[Star, ...]:
    stars: dict[tuple[str, ...], Star] = {}
    for sentence, reading in _readings(original):
        for clue, hint in reading:
            if hint.keys:
                stars.setdefault(hint.keys, Star(clue.switch, sentence.text, hint.keys, hint.question))
    # A vaguer sentence needs no question where another gives the answer.
    given = {key for star in stars.values() if not star.question for key in star.keys}
    found = [star for star in stars.values() if not (star.question and star.is_met(given))]
    if original.arrows and all(star.switch != "exit" for star in found):
        hint = _checked(original, "exit", for_side(medals.arrow_side(original), ".marked", ".between"))
        quote = str(loose_arrow(original, original.arrows[0]).problem)
        found += [Star("exit", quote, hint.keys, question=True)] if hint.keys else []
    return tuple(found)


def still_not_enforced(original: Scenario, keys: Collection[str] = ()) -> tuple[str, ...]:
    """Of the scenario's `not_enforced`, what neither its data nor these switches play. In doubt it stays."""
    return _still_not_enforced(original, frozenset(keys))


@lru_cache(maxsize=32)
def _still_not_enforced(original: Scenario, keys: frozenset[str]) -> tuple[str, ...]:
    scenario = apply_switches(original, keys)
    # A switch that amends what the scenario does not have, such as its exits, enforces nothing.
    keys -= {
        key for key in keys if switch_of(key).amends and apply_switches(original, keys - {key}) == scenario
    }
    kept: dict[tuple[str, ...], list[str]] = {}
    explained: Findings = []
    for sentence, reading in _readings(original):
        reading = [*reading, *_read(scenario, sentence, switches=False)]
        # The one before it may have begun a rule that this one goes on with.
        carried = [(clue, hint) for clue, hint in explained if clue.goes_on and sentence.has(clue.goes_on)]
        met = all(_is_met(clue, hint, keys) for clue, hint in reading)
        enforced = met and _says_no_more(sentence, reading, carried)
        explained = [*reading, *carried] if enforced else []
        kept.setdefault(sentence.lines, []).extend([] if enforced else [sentence.text])
    remaining = {lines[0]: " ".join(dict.fromkeys(texts)) for lines, texts in kept.items()}
    remaining |= {line: "" for lines in kept for line in lines[1:] if line not in remaining}
    remaining |= {
        str(loose_arrow(original, at).problem): "" for at in original.arrows if at not in scenario.arrows
    }
    return tuple(filter(None, (remaining.get(line, line) for line in original.not_enforced)))


def _is_met(clue: Clue, hint: Hint, keys: Collection[str]) -> bool:
    return not hint.lacking and Star(clue.switch, "", hint.keys, hint.question).is_met(keys)


def _says_no_more(sentence: Sentence, reading: Findings, carried: Findings) -> bool:
    """Whether these rules account for each of its alarm words and numbers."""
    rules = [*reading, *carried]
    if not rules:
        return False
    rest = sentence.without(terms.OFF) if reading else sentence
    rest = rest.without(*(clue.says[0] for clue, _ in reading if clue.says[0] not in terms.ALARMS))
    # In "these and those rules apply", each must be known.
    if sentence.has(terms.RULES) and len(rest.find(terms.AND)) >= len(rules) and not rest.has(terms.UNIT):
        return False
    covered = {term for clue, _ in rules for term in clue.covers}
    numbers = {1}.union(*(clue.numbers for clue, _ in rules), *(hint.numbers for _, hint in rules))
    return rest.numbers <= numbers and not any(rest.has(term) for term in terms.ALARMS if term not in covered)


@lru_cache(maxsize=16)
def _readings(original: Scenario) -> tuple[tuple[Sentence, Findings], ...]:
    return tuple((each, list(_read(original, each, switches=True))) for each in sentences_of(original))


def _read(scenario: Scenario, sentence: Sentence, *, switches: bool) -> Iterator[tuple[Clue, Hint]]:
    found = [
        (clue, hint)
        for clue in CLUES
        if bool(clue.switch) == switches
        and sentence.has(*clue.says)
        and not (clue.unless and sentence.has(clue.unless))
        and (hint := clue.read(scenario, sentence))
    ]
    covered = {term for clue, _ in found for term in clue.covers}
    rest = sentence.without(*(clue.says[0] for clue, _ in found))
    doubtful = sentence.has(terms.OPTIONAL) or any(
        rest.has(term) for term in _CONDITIONS if term not in covered
    )
    for clue, hint in found:
        if clue.switch:
            hint = _checked(scenario, clue.switch, hint)
            if _is_denied(sentence, clue):
                # The rule is rightly off, unless the file's data has it on.
                hint = DONE if hint.keys or hint.lacking else LACKING
            elif doubtful and hint.keys:
                hint = replace(hint, question=True)
        yield clue, hint


def _is_denied(sentence: Sentence, clue: Clue) -> bool:
    name = clue.says[0]
    if clue.switch in ("remove", "bar", "swap", "no-air") or name is terms.NOT:
        return False
    # An aside such as ", however," may stand between the rule and its denial.
    part = sentence if len(sentence.find(terms.RULES)) < 2 else sentence.clause(name) or sentence
    return part.has(terms.OFF) or (sentence.denies(name) and clue.switch != "deck")


def _checked(scenario: Scenario, switch: str, hint: Hint) -> Hint:
    """With whole keys, and only those that the scenario has and that would change it."""
    choices = [choice for key in hint.keys if (choice := choice_of(scenario, f"{switch}.{key}"))]
    if hint.keys and not choices:
        return LACKING
    useful = [each.key for each in choices if BY_NAME[switch].amends or each.change(scenario) != scenario]
    return replace(hint, keys=tuple(useful), question=hint.question and bool(useful))
