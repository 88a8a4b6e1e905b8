"""What a typed order means: any case, either language, names of several words, or just their beginning."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import TypeVar

from bot.narration.fof import names
from bot.narration.language import spellings
from core.engine.decision import Action
from core.engine.names import find, fold, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.grid import Place
from core.fof.tables.agencies import AgencyKind, Shell
from core.fof.tables.items import Item, Meaning
from core.fof.tables.orders import OrderKind
from core.fof.tables.terms import US, Control, Named
from core.fof.tables.units import FIGHTING_TEAMS, Kind
from core.fof.view import CardView, UnitView, View

T = TypeVar("T")
Words = Sequence[str]

_AREA = re.compile(r"(\d{1,2})[.,:-](w?\d{1,2})([a-z]?)", re.ASCII | re.IGNORECASE)
_LONGEST_NAME = 6
# Every tap is spelled too, against the same few hundred names.
_folded = lru_cache(maxsize=4096)(fold)
_MOVES = (OrderKind.MOVE, OrderKind.MOVE_WITHIN, OrderKind.DRIVE)
_AT_A_CARD = (OrderKind.SPOT, OrderKind.CALL_FOR_FIRE, OrderKind.INDIRECT_LAY, OrderKind.SHIFT_FIRE)
_AT_AN_AREA = (OrderKind.CONCENTRATE, OrderKind.PLATOON_CONCENTRATE)
_SET_UP_SUBJECTS = {
    "controls": phrase("Tactical controls"),
    "signals": phrase("Signals"),
    "company": phrase("Company"),
}


def spell(view: View, verb: str, words: Words) -> Action:
    if not words:
        return Action(verb)
    if verb == "move":
        return _move(view, words)
    if verb == "order":
        return _order(view, words)
    if verb == "impulse":
        return Action(verb, (unit_named(view, words),))
    if verb == "setup":
        subjects = [
            (name, key) for key, title in _SET_UP_SUBJECTS.items() for name in (key, *spellings(title))
        ]
        subject, rest = _take(words, [*_own_names(view), *subjects], phrase("unit"))
        if view.unit(subject) and rest and _area(rest[0]):
            rest = ["at", *rest]
        # What is to be done is a word of the rules' own, unless it is a control or a signal.
        own = 0 if subject in ("controls", "signals") else 1
        return Action(
            verb, (subject, *(word.lower() for word in rest[:own]), *_known_words(view, rest[own:]))
        )
    return Action(verb, _known_words(view, words))


def unit_named(view: View, words: Words) -> str:
    """The tag of one of our units."""
    return find(" ".join(words), _own_names(view), phrase("unit"))


def card_named(view: View, words: Words) -> CardView:
    """A card by its name, or by a unit or a tactical control on it."""
    if len(words) == 1 and (area := _area(words[0])):
        if card := view.card(area[0]):
            return card
        raise Refused(
            phrase(
                "There is no card {card}. A card is named by row and column, from 1.1 to {last}.",
                card=str(area[0]),
                last=f"{view.mission.map.rows}.{view.mission.map.columns}",
            )
        )
    places = [(name, unit.at) for unit in view.units for name in _names_of(unit)] + _control_names(view)
    at = find(" ".join(words), places, phrase("card or unit"))
    return next(card for card in view.cards if card.at == at)


def _move(view: View, words: Words) -> Action:
    """A platoon's name moves the whole platoon."""
    platoons = [
        (name, unit.tag)
        for unit in view.units
        if unit.kind is Kind.PLATOON_HQ
        for name in spellings(phrase("platoon {number}", number=unit.platoon))
    ]
    if found := _exactly(words, platoons):
        return Action("order", (found[0], OrderKind.PLATOON_MOVE.value, *_destination(view, found[1])))
    tag, rest = _take_unit(view, words)
    return Action("move", (tag, *_destination(view, rest)))


def _order(view: View, words: Words) -> Action:
    kinds = _vocabulary(OrderKind)
    if (first := _exactly(words, kinds)) and first[1] and not _exactly(words, _own_names(view)):
        # The order before its unit, as in "/order activate hq1".
        kind = first[0]
        tag, rest = _take_unit(view, first[1])
    else:
        tag, rest = _take_unit(view, words)
        if not rest:
            return Action("order", (tag,))
        kind, rest = _take_order(rest, kinds)
    if kind in _MOVES:
        return Action("move", (tag, *_destination(view, rest)))
    return Action("order", (tag, kind, *_target(view, tag, OrderKind(kind), rest)))


def _take_order(words: Words, kinds: Sequence[tuple[str, str]]) -> tuple[str, Words]:
    """Where several names begin alike, the order's own short word decides: "conc" is Concentrate fire."""
    try:
        return _take(words, kinds, phrase("order"))
    except Refused:
        alike = [kind.value for kind in OrderKind if fold(kind).startswith(fold(words[0]))]
        if len(alike) != 1:
            raise
        return alike[0], words[1:]


def _take_unit(view: View, words: Words) -> tuple[str, Words]:
    area = _area(words[0])
    if area is None:
        return _take(words, _own_names(view), phrase("unit"))
    here = [unit.tag for unit in view.units_at(area[0]) if unit.side is US]
    if len(here) == 1:
        return here[0], words[1:]
    if here:
        raise Refused(
            phrase("Name the unit. On {card} are: {units}.", card=str(area[0]), units=names.tags(here))
        )
    raise Refused(
        phrase("None of our units is on {card}. Name the unit by the tag on its counter.", card=str(area[0]))
    )


def _destination(view: View, words: Words) -> tuple[str, ...]:
    if not words:
        return ()
    if len(words) == 1 and (area := _area(words[0])):
        return (f"{area[0]}{area[1]}",)
    try:
        return (str(find(" ".join(words), _control_names(view), phrase("card"))),)
    except Refused:
        raise Refused(
            phrase(
                '"{typed}" is not a card. Give row and column, such as 2.3, or 2.3a for its cover marker a.',
                typed=quoted(" ".join(words)),
            )
        ) from None


def _target(view: View, tag: str, kind: OrderKind, words: Words) -> list[str]:
    """The words in the order that the rules list them: things, then units, then the place."""
    calling = kind in (OrderKind.CALL_FOR_FIRE, OrderKind.FIRE_FPF)
    things = _vocabulary(
        (*AgencyKind, *Shell) if calling else FIGHTING_TEAMS if kind is OrderKind.DETACH else Item
    )
    units = [(name, unit.tag) for unit in view.units for name in _names_of(unit)]
    gone = [(line.tag, line.tag) for line in view.log.roster] + [
        (runner, runner) for runner in view.waiting_runners
    ]
    places = [(name, str(at)) for name, at in _control_names(view)]
    named: list[str] = []
    areas: list[str] = []
    while words:
        if area := _area(words[0]):
            word, words = f"{area[0]}{area[1]}", words[1:]
        else:
            word, words = _exactly(words, things) or _take(
                words, [*things, *units, *gone, *places], phrase("target")
            )
        word = _aimed_at(view, kind, word)
        (areas if _area(word) else named).append(word)
    if kind is OrderKind.CALL_FOR_FIRE and areas:
        named = _fire_mission(view, tag, named)
    return [*sorted(named, key=lambda word: (word, word) not in things), *areas]


def _aimed_at(view: View, kind: OrderKind, word: str) -> str:
    """An enemy's tag stands for its cover marker, or its card, where the order takes one of those."""
    enemy = view.unit(word)
    if enemy is None or enemy.side is US or kind is OrderKind.SHOOT:
        return word
    if kind in _AT_A_CARD:
        return str(enemy.at)
    return f"{enemy.at}{enemy.cover}" if enemy.cover or kind in _AT_AN_AREA else word


def _fire_mission(view: View, tag: str, named: Sequence[str]) -> list[str]:
    """Unless told otherwise, an observer calls his own agency, for high explosive."""
    unit = view.unit(tag)
    usual = (
        unit.agency if unit and unit.agency else view.agencies[0].kind if len(view.agencies) == 1 else None
    )
    agency = next((word for word in named if word in tuple(AgencyKind)), usual)
    if agency is None:
        agencies = tuple(agency.kind.value for agency in view.agencies)
        if agencies:
            raise Refused(phrase("Say who should fire: {agencies}.", agencies=agencies))
        return list(named)
    return [str(agency), next((word for word in named if word in tuple(Shell)), Shell.HE.value)]


def _known_words(view: View, words: Words) -> tuple[str, ...]:
    """Names become the words that the rules use. Any other word is left for the rules to judge."""
    directions = [(name, way.value) for way, label in names.DIRECTIONS.items() for name in spellings(label)]
    vocabulary = [*_vocabulary((*Item, *Control, *Meaning, *AgencyKind)), *_own_names(view), *directions]
    spelled = []
    while words:
        if area := _area(words[0]):
            word, words = f"{area[0]}{area[1]}", words[1:]
        else:
            word, words = _exactly(words, vocabulary) or (words[0].lower(), words[1:])
        spelled.append(word)
    return tuple(spelled)


def _area(word: str) -> tuple[Place, str] | None:
    match = _AREA.fullmatch(word)
    place = Place.named(f"{match[1]}.{match[2].lower()}") if match else None
    return (place, match[3].lower()) if match and place else None


def _beginnings(words: Words) -> list[int]:
    """How many of the first words could be one name, most first. A card's name is never part of one."""
    most = next((index for index, word in enumerate(words) if _area(word)), len(words))
    return list(range(min(most, _LONGEST_NAME), 0, -1))


def _exactly(words: Words, named: Sequence[tuple[str, T]]) -> tuple[T, Words] | None:
    for length in _beginnings(words):
        wanted = fold("".join(words[:length]))
        if len(things := {thing for name, thing in named if _folded(name) == wanted}) == 1:
            return things.pop(), words[length:]
    return None


def _take(words: Words, named: Sequence[tuple[str, T]], kind: Phrase) -> tuple[T, Words]:
    """The thing that the first words name, and the words that are left."""
    exact = _exactly(words, named)
    for length in _beginnings(words):
        if exact and len(exact[1]) == len(words) - length:
            return exact
        wanted = fold("".join(words[:length]))
        if length == 1 or any(_folded(name).startswith(wanted) for name, _ in named):
            return find(" ".join(words[:length]), named, kind), words[length:]
    return find(words[0], named, kind), words[1:]


def _vocabulary(members: Iterable[Named]) -> list[tuple[str, str]]:
    return [named for member in members for named in _words_for(member.value, member.label)]


@cache
def _words_for(value: str, label: Phrase) -> list[tuple[str, str]]:
    return [(name, value) for name in (value, *spellings(label))]


def _names_of(unit: UnitView) -> list[str]:
    """Its tag, and its kind with or without its number: "mg1", "Light MG 1", "Light MG"."""
    return _names(unit.tag, unit.kind)


@lru_cache(maxsize=1024)
def _names(tag: str, kind: Kind) -> list[str]:
    number = tag.lstrip(ascii_lowercase)
    kinds = [kind.value, *spellings(kind.label)]
    return [tag.upper(), *(f"{name} {number}".strip() for name in reversed(kinds)), *kinds]


def _own_names(view: View) -> list[tuple[str, str]]:
    ours = [(name, unit.tag) for unit in view.units if unit.side is US for name in _names_of(unit)]
    return ours + [(runner.upper(), runner) for runner in view.waiting_runners]


def _control_names(view: View) -> list[tuple[str, Place]]:
    return [(name, view.controls[Control(value)]) for name, value in _vocabulary(view.controls)]
