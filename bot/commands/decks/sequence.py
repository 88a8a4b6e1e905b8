"""`/sequence`: the Fields of Fire turn, a section at a time, with a bookmark."""

import re
from collections.abc import Sequence

from bot.chat import Button, Message
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Heading, Param
from bot.games.cards.wording.sequence import INSTRUCTIONS, TERRAIN_NOTES
from bot.narration.language import spellings
from bot.narration.layout import lines, paragraphs
from bot.store.decks import Bookmark
from bot.store.outbox import Outgoing
from core.engine.names import find, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.charts.phases import PHASE_TITLES, Section, phase_of, turn_order
from core.fof.charts.terms import MissionType

MAX_TURN = 999

_MOVES = ("next", "back", "list", "new", "terrain")
_EVENT = phrase("Draw for an event"), "event"
_ACTIVITY = phrase("Check an enemy unit"), "enemy"
_ACTIVATED = phrase("Draw commands"), "commands activated ?"
_INITIATIVE = phrase("Draw commands"), "commands initiative ?"
# What the companion draws for each section.
_DRAWS = {
    Section.FRIENDLY_EVENT: [_EVENT],
    Section.DEFENCE_ENEMY_EVENT: [_EVENT],
    Section.DEFENCE_ENEMY_ACTIVITY: [_ACTIVITY],
    Section.CO_ACTIVATED: [_ACTIVATED],
    Section.PLATOONS_ACTIVATED: [_ACTIVATED],
    Section.CO_INITIATIVE: [_INITIATIVE],
    Section.PLATOON_INITIATIVE: [_INITIATIVE],
    Section.GENERAL_INITIATIVE: [(phrase("Draw commands"), "commands general")],
    Section.ENEMY_EVENT: [_EVENT],
    Section.ENEMY_ACTIVITY: [_ACTIVITY],
    Section.VEHICLES: [(phrase("Anti-tank shot"), "shot")],
    Section.POTENTIAL_CONTACTS: [
        (phrase("Check a contact"), "contact"),
        (phrase("Enemy package"), "package"),
    ],
    Section.COMBAT_EFFECTS: [(phrase("Draw for combat"), "combat"), (phrase("Net combat modifier"), "ncm")],
}


def sequence(call: Call) -> None:
    tabletop = call.tx.decks.tabletop(call.here.id)
    mark, move = tabletop.bookmark, _move_named(call)
    if isinstance(move, MissionType):
        mark = Bookmark(move, 1, turn_order(move)[0])
    elif move == "terrain":
        return call.answer(
            Message(title=call.say(phrase("Terrain cards")), text=_listed(call, TERRAIN_NOTES))
        )
    elif mark is None or move == "new":
        buttons = (Button(call.say(each.label), f"/sequence {each}") for each in MissionType)
        return call.note(phrase("Which type of mission are you playing?"), *buttons)
    elif move == "list":
        return _list_sections(call, mark)
    elif move:
        mark = _stepped(mark, 1 if move == "next" else -1)
    elif call.words:
        mark = _jumped(mark, call.words[0])
    if "turn" in call.keywords:
        mark.turn = whole_number(call.keywords["turn"])
    if not 1 <= mark.turn <= MAX_TURN:
        raise Refused(phrase("Turns run from 1 to {most}.", most=MAX_TURN), id="out-of-range")
    tabletop.bookmark = mark
    call.tx.decks.save_tabletop(call.here.id, tabletop)
    call.data.update(mission_type=mark.mission_type.value, turn=mark.turn, phase=mark.section.value)
    return call.work.send(call.here, Outgoing(_page(call, mark), slot="sequence"))


def _move_named(call: Call) -> MissionType | str:
    """Nothing for no words, or for a section's number."""
    if not call.words or re.match("[0-9]", call.rest):
        return ""
    types = [(name, each) for each in MissionType for name in (each.value, *spellings(each.label))]
    return find(call.rest, [*types, *((move, move) for move in _MOVES)], phrase("choice"))


def _stepped(mark: Bookmark, by: int) -> Bookmark:
    order = turn_order(mark.mission_type)
    turns, place = divmod(order.index(mark.section) + by, len(order))
    return Bookmark(mark.mission_type, mark.turn + turns, order[place])


def _jumped(mark: Bookmark, typed: str) -> Bookmark:
    """A phase's number means its first section."""
    for section in turn_order(mark.mission_type):
        if section.startswith(typed.lower()):
            return Bookmark(mark.mission_type, mark.turn, section)
    raise Refused(
        phrase(
            "This type of mission has no section {typed}. /sequence list shows them.", typed=quoted(typed)
        ),
        id="no-such-section",
    )


def _go_to(label: str, mark: Bookmark, *, primary: bool = False) -> Button:
    """It names where it leads, so two people who tap Next move on only once."""
    return Button(label, f"/sequence {mark.section} turn={mark.turn}", primary=primary)


def _list_sections(call: Call, mark: Bookmark) -> None:
    say = call.say
    labels = {section: f"{section} {say(section.label)}" for section in turn_order(mark.mission_type)}
    call.answer(
        Message(
            title=say(mark.mission_type.label),
            text=lines(*(("▸ " if each is mark.section else "") + label for each, label in labels.items())),
            buttons=tuple(
                _go_to(each.value, Bookmark(mark.mission_type, mark.turn, each)) for each in labels
            ),
            navigation=(
                Button(say(phrase("New mission")), "/sequence new"),
                Button(say(phrase("Terrain cards")), "/sequence terrain"),
            ),
        )
    )


def _listed(call: Call, points: Sequence[Phrase]) -> str:
    return lines(*(f"• {call.say(point)}" for point in points))


def _page(call: Call, mark: Bookmark) -> Message:
    say, section = call.say, mark.section
    buttons = [_go_to(say(phrase("Next ▸")), _stepped(mark, 1), primary=True)]
    for draw in _DRAWS.get(section, ()):
        if draw is _EVENT and mark.turn == 1:
            continue
        halved = section is Section.GENERAL_INITIATIVE and mark.mission_type is MissionType.PATROL
        buttons.append(Button(say(draw[0]), f"/companion {'commands patrol' if halved else draw[1]}"))
    before = _stepped(mark, -1)
    return Message(
        title=say(phrase("Turn {turn}: {phase}", turn=mark.turn, phase=PHASE_TITLES[phase_of(section)])),
        text=paragraphs(f"{section} {say(section.label)}", _listed(call, INSTRUCTIONS[section])),
        buttons=tuple(buttons),
        navigation=(
            *([_go_to(say(phrase("◂ Back")), before)] if before.turn else []),
            Button(say(phrase("Other draws")), "/companion"),
            Button(say(phrase("All sections")), "/sequence list"),
        ),
    )


COMMANDS = (
    Command(
        "sequence",
        phrase("Walk through a Fields of Fire turn on a real table"),
        Heading.DECKS,
        sequence,
        [
            Param(
                "step",
                phrase("A type of mission, next, back, list, or a section such as 3.7.2"),
                suggest=lambda _: ((word, word) for word in (*_MOVES, *(each.value for each in MissionType))),
            ),
            Param("turn", phrase("The turn's number"), keyword=True),
        ],
    ),
)
