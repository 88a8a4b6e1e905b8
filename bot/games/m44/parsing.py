"""What a player's typed words mean: hexes, cards and sections, in any language and letter case."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial

from bot.games.m44.campaign.in_battle import choice_named
from bot.games.m44.compound_commands import (
    choice_steps,
    declining,
    lone_actor,
    play_steps,
    without_more_orders,
)
from bot.games.m44.ending import NOW
from bot.narration.language import spellings
from core.engine.decision import Action
from core.engine.names import find, fold, quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import (
    ACT,
    BATTLE,
    CHOOSE,
    DEED_NAMES,
    HOLD,
    MOVE,
    ORDER,
    PASS,
    PLAY,
    RESUPPLY,
    RETREAT,
    ROLL,
)
from core.m44.board import Hex
from core.m44.cards import CARDS, Card
from core.m44.sides import FLANK_NAMES, Flank
from core.m44.unit_kinds import UNITS
from core.m44.view import View

_HEX_LIKE = re.compile(r"[a-z]\d{1,3}", re.IGNORECASE | re.ASCII)
# People write "C2-C3", "C2, C3" or "C2 → C3" as readily as "C2 C3".
_BETWEEN_HEXES = re.compile(r"[\s,;:/>→–-]+|(?<=[0-9])(?=[A-Za-z][0-9])")
_SPACED_HEX = re.compile(r"\b([a-z]) ([0-9]{1,2})\b", re.IGNORECASE)
_OTHER_SPELLINGS = {"centre": "center", "armour": "armor", "and": "&"}


def parse(view: View, verb: str, words: Sequence[str]) -> list[Action]:
    if not words:
        return [declining(view) if verb == PASS.verb else Action(verb)]
    if verb in (BATTLE, RESUPPLY, ACT) and len(words) > 2 and words[-1].lower() == NOW:
        return without_more_orders(view, parse(view, verb, words[:-1]))
    if verb == ORDER:
        return [Action(ORDER, (name,)) for name in dict.fromkeys(_names_of_hexes(view, words))] or [
            Action(ORDER)
        ]
    if verb == MOVE:
        return [Action(MOVE, _names_of_hexes(view, words))]
    if verb == BATTLE:
        return [_battle(view, _names_of_hexes(view, words))]
    if verb == RESUPPLY:
        return [_resupply(view, words)]
    if verb == RETREAT:
        return [_retreat(view, words)]
    if verb == PLAY:
        return _play(view, words)
    if verb == ACT:
        return [_act(view, words)]
    if verb == CHOOSE:
        return _choices(view, words)
    return [Action(verb, tuple(words))]


def _hex_named(view: View, typed: str) -> Hex:
    board = view.board
    at = board.find(typed)
    if at is not None:
        return at
    last, last_short = (board.names[board.row(row)[-1]][0] for row in (0, 1))
    raise Refused(
        phrase(
            'There is no hex "{typed}". Rows go from 1 to {rows}, and letters from A to {last} '
            "(in even rows, to {last_short}), as in C4.",
            typed=quoted(typed),
            rows=board.rows,
            last=last,
            last_short=last_short,
        ),
        "M-BRD-5",
    )


def hexes_named(view: View, words: Sequence[str]) -> list[Hex]:
    """As in "from C2 to C3", "armor C2, C3", "c2c3" or "C 2"."""
    parts = _BETWEEN_HEXES.split(_SPACED_HEX.sub(partial(_closed_up, view), " ".join(words)))
    return [_hex_named(view, part.rstrip(".")) for part in parts if part and fold(part) not in _fillers()]


def _closed_up(view: View, spaced: re.Match[str]) -> str:
    name = spaced[1] + spaced[2]
    return name if view.board.find(name) is not None else spaced[0]


@cache
def _fillers() -> frozenset[str]:
    names = (
        phrase("from to at on with against and tank tanks truck"),
        *(kind.name for kind in UNITS.values()),
    )
    return frozenset(fold(word) for name in names for text in spellings(name) for word in text.split())


def _names_of_hexes(view: View, words: Sequence[str]) -> tuple[str, ...]:
    return tuple(view.board.names[at] for at in hexes_named(view, words))


def flank_named(typed: str) -> Flank:
    named = [(name, flank) for flank, title in FLANK_NAMES.items() for name in spellings(title)]
    return find(_OTHER_SPELLINGS.get(typed.lower(), typed), named, phrase("section"))


def card_named(view: View, words: Sequence[str]) -> Card:
    """A whole name always means that card. A beginning is enough if only one card in the hand has it."""
    typed = " ".join(_OTHER_SPELLINGS.get(word.lower(), word) for word in words)
    everything = _card_names(CARDS)
    if exact := next((card for name, card in everything if fold(name) == fold(typed)), None):
        return exact
    held = _card_names(view.hand or ())
    begun = {card for name, card in everything if fold(name).startswith(fold(typed))}
    only_elsewhere = bool(begun) and begun.isdisjoint(view.hand or ())
    return find(typed, everything if only_elsewhere or not held else held, phrase("card"))


def _card_names(cards: Iterable[Card]) -> list[tuple[str, Card]]:
    return [(name, card) for card in cards for name in (*spellings(CARDS[card].name), card.value)]


def _play(view: View, words: Sequence[str]) -> list[Action]:
    parts = [part for word in words for part in word.split(",") if part]
    first_hex = next((place for place, part in enumerate(parts) if _HEX_LIKE.match(part)), len(parts))
    card, section = _card_and_section(view, parts[:first_hex])
    return play_steps(view, card, section, _names_of_hexes(view, parts[first_hex:]))


def _card_and_section(view: View, words: Sequence[str]) -> tuple[Card, Flank | None]:
    try:
        return card_named(view, words), None
    except Refused:
        with suppress(Refused):
            if len(words) > 1:
                return card_named(view, words[:-1]), flank_named(words[-1])
        raise


def _battle(view: View, names: tuple[str, ...]) -> Action:
    """The target may be named alone."""
    if len(names) == 1:
        return Action(BATTLE, (*lone_actor(view, BATTLE, names[0]), *names))
    return Action(BATTLE, names)


def _resupply(view: View, words: Sequence[str]) -> Action:
    """The weakened unit may be named alone."""
    *places, last = words
    counts = bool(places) and last.lstrip("+-").isdecimal()
    if not counts and [bool(_HEX_LIKE.fullmatch(word)) for word in words] == [True, True, False]:
        raise Refused(phrase('"{typed}" is no number of figures. Give 1, 2 or 3.', typed=quoted(last)))
    names = _names_of_hexes(view, places if counts else words)
    if len(names) == 1:
        names = (*lone_actor(view, RESUPPLY, names[0]), *names)
    figures = (last.lstrip("+"),) if counts else ("1",) if len(names) == 2 else ()
    return Action(RESUPPLY, (*names, *figures))


def _retreat(view: View, words: Sequence[str]) -> Action:
    """To retreat to its own hex is to hold."""
    if _means_hold(words) or tuple(hexes_named(view, words)) == view.focus:
        return HOLD
    return Action(RETREAT, _names_of_hexes(view, words))


def _act(view: View, words: Sequence[str]) -> Action:
    name = view.board.names[_hex_named(view, words[0])]
    if len(words) == 1:
        return Action(ACT, (name,))
    named = [(spelling, deed) for deed, title in DEED_NAMES.items() for spelling in (deed, *spellings(title))]
    return Action(ACT, (name, find(" ".join(words[1:]), named, phrase("action")).value))


def _means_hold(words: Sequence[str]) -> bool:
    return fold("".join(words)) in map(fold, (*spellings(phrase("Hold")), *spellings(phrase("Stay"))))


def _choices(view: View, words: Sequence[str]) -> list[Action]:
    """A word that means nothing here goes to the rules as it is, and they say what is on offer."""
    typed = " ".join(words)
    if _HEX_LIKE.fullmatch(_BETWEEN_HEXES.split(typed)[0]):
        return choice_steps(view, _names_of_hexes(view, words))
    if named := choice_named(view, typed):
        return [named]
    if _means_hold(words):
        return [HOLD]
    if fold(typed) in map(fold, spellings(phrase("Roll"))):
        return [ROLL]
    with suppress(Refused):
        return [Action(CHOOSE, (flank_named(typed).value,))]
    with suppress(Refused):
        return [Action(CHOOSE, (card_named(view, words).value,))]
    return [Action(CHOOSE, ("-".join(words),))]
