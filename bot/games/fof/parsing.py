"""What a typed order means: any case, either language, names of several words, or just their beginning."""

from collections.abc import Sequence

from bot.games.fof.vocabulary import (
    Words,
    area_named,
    control_names,
    direction_names,
    exactly,
    leading,
    names_of,
    own_names,
    platoon_names,
    synonyms,
    words_for,
)
from bot.games.fof.wording import names
from bot.narration.language import spellings
from core.engine.decision import Action
from core.engine.names import find, fold, quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.items import Item, Meaning
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import US, Control
from core.fof.charts.units import FIGHTING_TEAMS
from core.fof.view import CardView, View

_MOVES = (OrderKind.MOVE, OrderKind.MOVE_WITHIN, OrderKind.DRIVE)
_AT_A_CARD = (OrderKind.SPOT, OrderKind.CALL_FOR_FIRE, OrderKind.INDIRECT_LAY, OrderKind.SHIFT_FIRE)
_AT_AN_AREA = (OrderKind.CONCENTRATE, OrderKind.PLATOON_CONCENTRATE)
_TO_A_CARD = (OrderKind.PLATOON_MOVE, OrderKind.INFILTRATE, OrderKind.PLATOON_INFILTRATE)
_FIRE_ORDERS = (OrderKind.CONCENTRATE, OrderKind.SHIFT_FIRE, OrderKind.GRENADE, OrderKind.CALL_FOR_FIRE)
_AS_A_PLATOON = {
    OrderKind.MOVE: OrderKind.PLATOON_MOVE,
    OrderKind.INFILTRATE: OrderKind.PLATOON_INFILTRATE,
    OrderKind.CONCENTRATE: OrderKind.PLATOON_CONCENTRATE,
    OrderKind.GRENADE: OrderKind.PLATOON_GRENADE,
}
_FILLERS = phrase("to, at, on, onto, into, in, the, card")
_FIRING = phrase("fire, attack, engage")
_RALLYING = phrase("rally, recover")
_SET_UP_SUBJECTS = {
    "controls": phrase("Tactical controls"),
    "signals": phrase("Signals"),
    "company": phrase("Company"),
}


def parse(view: View, verb: str, words: Words) -> Action:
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
        subject, rest = leading(words, [*own_names(view), *subjects], phrase("unit"))
        if view.unit(subject) and rest and area_named(rest[0]):
            rest = ["at", *rest]
        # What is to be done is a word of the rules' own, unless it is a control or a signal.
        own = 0 if subject in ("controls", "signals") else 1
        return Action(
            verb, (subject, *(word.lower() for word in rest[:own]), *_known_words(view, rest[own:]))
        )
    return Action(verb, _known_words(view, words))


def unit_named(view: View, words: Words) -> str:
    """The tag of one of our units."""
    return find(" ".join(words), own_names(view), phrase("unit"))


def card_named(view: View, words: Words) -> CardView:
    """A card by its name, or by a unit or a tactical control on it."""
    if len(words) == 1 and (area := area_named(words[0])):
        if card := view.card(area[0]):
            return card
        raise Refused(
            phrase(
                "There is no card {card}. A card is named by row and column, from 1.1 to {last}.",
                card=str(area[0]),
                last=f"{view.mission.map.rows}.{view.mission.map.columns}",
            )
        )
    places = [(name, unit.at) for unit in view.units for name in names_of(unit)] + control_names(view)
    at = find(" ".join(words), places, phrase("card or unit"))
    return next(card for card in view.cards if card.at == at)


def _move(view: View, words: Words) -> Action:
    """A platoon's name moves the whole platoon."""
    if platoon := exactly(words, platoon_names(view)):
        return _spelled_order(view, platoon[0], OrderKind.PLATOON_MOVE, platoon[1])
    tag, rest = _take_unit(view, words)
    return _spelled_order(view, tag, OrderKind.MOVE, rest)


def _order(view: View, words: Words) -> Action:
    kinds = words_for(OrderKind)
    if platoon := exactly(words, platoon_names(view)):
        tag, rest = platoon
    elif (first := exactly(words, kinds)) and first[1] and not exactly(words, own_names(view)):
        # The order before its unit, as in "/order activate hq1".
        tag, rest = _take_unit(view, first[1])
        return _spelled_order(view, tag, OrderKind(first[0]), rest)
    else:
        tag, rest = _take_unit(view, words)
    if not rest:
        return Action("order", (tag,))
    word, rest = exactly(rest, kinds) or _everyday_order(view, tag, rest) or _take_order(rest, kinds)
    kind = OrderKind(word)
    return _spelled_order(view, tag, _AS_A_PLATOON.get(kind, kind) if platoon else kind, rest)


def _spelled_order(view: View, tag: str, kind: OrderKind, rest: Words) -> Action:
    if kind in _MOVES:
        return Action("move", (tag, *_destination(view, tag, rest)))
    target = _destination(view, tag, rest) if kind in _TO_A_CARD else _target(view, tag, kind, rest)
    return Action("order", (tag, kind.value, *target))


def _everyday_order(view: View, tag: str, words: Words) -> tuple[str, Words] | None:
    """Words that come naturally, but are the name of no order."""
    unit, word = view.unit(tag), fold(words[0])
    if word in synonyms(_FIRING):
        raise Refused(
            phrase(
                "Units open fire by themselves at a spotted enemy that they can see. "
                "To do more, order one of: {orders}.",
                orders=tuple(kind.label for kind in _FIRE_ORDERS),
            ),
            "F-FIRE-2",
        )
    if unit and word in synonyms(_RALLYING):
        mending = OrderKind.RESTORE if unit.fire_team_side else OrderKind.IMPROVE
        return OrderKind.UNPIN if unit.pinned else mending, words[1:]
    return None


def _take_order(words: Words, kinds: Sequence[tuple[str, str]]) -> tuple[str, Words]:
    """Where several names begin alike, the order's own short word decides: "conc" is Concentrate fire."""
    try:
        return leading(words, kinds, phrase("order"))
    except Refused:
        alike = [kind.value for kind in OrderKind if fold(kind).startswith(fold(words[0]))]
        if len(alike) != 1:
            raise
        return alike[0], words[1:]


def _take_unit(view: View, words: Words) -> tuple[str, Words]:
    area = area_named(words[0])
    if area is None:
        return leading(words, own_names(view), phrase("unit"))
    here = [unit.tag for unit in view.units_at(area[0]) if unit.side is US]
    if len(here) == 1:
        return here[0], words[1:]
    if not here and (squad := view.unit(words[0].replace("-", "/"))):
        return squad.tag, words[1:]
    if here:
        raise Refused(
            phrase("Name the unit. On {card} are: {units}.", card=str(area[0]), units=names.tags(here))
        )
    raise Refused(
        phrase("None of our units is on {card}. Name the unit by the tag on its counter.", card=str(area[0]))
    )


def _destination(view: View, tag: str, words: Words) -> tuple[str, ...]:
    """A card, a cover marker, a tactical control or a direction."""
    while len(words) > 1 and fold(words[0]) in synonyms(_FILLERS):
        words = words[1:]
    if not words:
        return ()
    typed = "".join(words)
    if area := area_named(".".join(typed) if typed.isdigit() and len(typed) == 2 else typed):
        return (f"{area[0]}{area[1]}",)
    if (unit := view.unit(tag)) and (way := exactly(words, direction_names())) and not way[1]:
        return (str(unit.at.toward(way[0])),)
    try:
        return (str(find(" ".join(words), control_names(view), phrase("card"))),)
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
    things = words_for(
        (*AgencyKind, *Shell) if calling else FIGHTING_TEAMS if kind is OrderKind.DETACH else Item
    )
    units = [(name, unit.tag) for unit in view.units for name in names_of(unit)]
    gone = [(line.tag, line.tag) for line in view.log.roster] + [
        (runner, runner) for runner in view.waiting_runners
    ]
    places = [(name, str(at)) for name, at in control_names(view)]
    named: list[str] = []
    areas: list[str] = []
    while words:
        if area := area_named(words[0]):
            word, words = f"{area[0]}{area[1]}", words[1:]
        elif len(words) > 1 and fold(words[0]) in synonyms(_FILLERS):
            words = words[1:]
            continue
        else:
            word, words = exactly(words, things) or leading(
                words, [*things, *units, *gone, *places], phrase("target")
            )
        word = _aimed_at(view, kind, word)
        (areas if area_named(word) else named).append(word)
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
    directions = [(name, way.value) for name, way in direction_names()]
    vocabulary = [*words_for((*Item, *Control, *Meaning, *AgencyKind)), *own_names(view), *directions]
    spelled = []
    while words:
        if area := area_named(words[0]):
            word, words = f"{area[0]}{area[1]}", words[1:]
        else:
            word, words = exactly(words, vocabulary) or (words[0].lower(), words[1:])
        spelled.append(word)
    return tuple(spelled)
