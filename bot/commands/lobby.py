"""Opening a game and taking a seat."""

from typing import Any

from bot.chat import Button, Guard
from bot.commands.actions import perform
from bot.commands.call import Call
from bot.commands.catalogue import (
    Listing,
    keep_upload,
    listing_named,
    listings,
    offer_scenarios,
    suggest_scenarios,
)
from bot.commands.command import Command, Kind, Param, Shelf
from bot.commands.votes import hours_of
from bot.narration.language import spellings
from bot.presenters.presenter import Presenter, Scene
from bot.presenters.registry import PRESENTERS
from bot.store.records import EndedBy
from bot.tables.opening import LEVELS, computer_for, open_table, sit, start_if_ready
from bot.tables.table import Table
from core.engine.names import find, fold
from core.engine.phrase import phrase
from core.engine.refusal import Refused

_PACES = ("quick", "strict")
_LESSON = "first-lesson"


class PlaceBusy(Refused):
    """A game is running here. Where the platform has threads, one of this name could hold another."""

    def __init__(self, thread: str) -> None:
        super().__init__(
            phrase(
                "A game is already running here. Open a thread or topic for another, "
                "or end this one with /resign or /cancel."
            )
        )
        self.thread = thread


def new(call: Call) -> None:
    ruleset, typed = _game_and_scenario(call.words)
    if call.request.upload:
        listing = keep_upload(call, call.request.upload)
    elif typed:
        listing = listing_named(call, typed, ruleset)
    elif ruleset or call.keywords:
        listing = listings(call, ruleset)[0]
    else:
        return offer_scenarios(call, next(iter(PRESENTERS)), "/scenarios")
    presenter, scenario = listing.presenter, listing.scenario(call)
    choices = {"pace": call.choice(call.keywords.get("pace", _PACES[0]), _PACES)}
    sides = list(
        dict.fromkeys(seat.side for seat in presenter.rules.seats(presenter.setup(scenario, choices)))
    )
    if call.keywords.get("side") == "ask":
        if len(sides) > 1:
            return _ask_side(call, listing, sides)
        del call.keywords["side"]
    side = _side_named(presenter, sides, call.keywords.get("side", sides[0]))
    _clear_the_place(call, listing.title(call.say))
    table = open_table(call.sitting, call.here, call.person, presenter, scenario, choices)
    call.guard = Guard(table.id)
    table.record.turn_limit_hours = hours_of(call.keywords.get("limit", "off"))
    sit(table, table.seating.of_side(side)[0], call.person, call.here.id)
    _seat_opponent(call, table, [other for other in sides if other != side])
    start_if_ready(table)
    return _seated(call, table, chose=bool(typed or call.request.upload))


def _game_and_scenario(words: list[str]) -> tuple[str | None, str]:
    """The game may be left out, or named in full."""
    for length in range(min(len(words), 3), 0, -1):
        for name, presenter in PRESENTERS.items():
            if fold(" ".join(words[:length])) in (name, fold(str(presenter.title))):
                return name, " ".join(words[length:])
    return None, " ".join(words)


def _side_named(presenter: Presenter[Any, Any], sides: list[str], typed: str) -> str:
    named = [(name, side) for side in sides for name in (side, *spellings(presenter.side_name(side)))]
    return find(typed, named, phrase("side"))


def _ask_side(call: Call, listing: Listing, sides: list[str]) -> None:
    presenter, say = listing.presenter, call.say
    again = f"/new {listing.name}" + (" replace=yes" if "replace" in call.keywords else "")
    scene = presenter.briefing(listing.scenario(call), {"pace": _PACES[0]}, say)
    buttons = [Button(say(presenter.side_name(side)), f"{again} side={side}", primary=True) for side in sides]
    buttons += [
        Button(
            say(phrase("{side}, strict pace", side=presenter.side_name(side))), f"{again} side={side} pace=s"
        )
        for side in sides
    ]
    question = phrase(
        "Which side do you take? At the strict pace, the player who is not on turn is asked every choice."
    )
    call.show(
        Scene(
            title=scene.title, text=f"{scene.text}\n\n{say(question)}", picture=scene.picture, buttons=buttons
        )
    )


def _clear_the_place(call: Call, title: str) -> None:
    """A game in which nobody else has sat, and nothing was done, may give way to its host's next choice."""
    running = call.sitting.table(call.here.game_id) if call.here.game_id else None
    if running is None:
        return
    if not running.over:
        untouched = not running.record.actions and [p.key for p in running.seating.humans()] == [
            call.person.key
        ]
        if not (untouched and "replace" in call.keywords):
            raise PlaceBusy(title)
        running.end(EndedBy.CLOSING)
    call.sitting.put_away(running)


def _seat_opponent(call: Call, table: Table, other_sides: list[str]) -> None:
    typed, level = call.keywords.get("opponent"), call.keywords.get("level")
    if not typed and not level:
        return
    if not other_sides:
        raise Refused(
            phrase("In this game the bot is the enemy. Friends take a seat on your side with /join.")
        )
    if typed and fold(typed) not in ("computer", *LEVELS):
        opponent = call.person_named(typed)
        if call.here.record.private and opponent.key != call.person.key:
            raise Refused(
                phrase("Nobody else can see this chat. Open the game alone, then send your friend a /link.")
            )
    else:
        level = level or (typed if typed and fold(typed) in LEVELS else "hard")
        opponent = computer_for(table, call.choice(level, list(LEVELS)))
    sit(table, table.seating.of_side(other_sides[0])[0], opponent, call.here.id)


def _seated(call: Call, table: Table, *, chose: bool = True) -> None:
    seats = tuple(
        table.seating.title(seat) for seat, p in table.record.holders.items() if p.key == call.person.key
    )
    if table.started:
        words = phrase("You play {seats} in {title}.", seats=seats, title=table.title(call.say))
        buttons = [call.button(phrase("Take turn"), "/turn", primary=True)]
    else:
        words = phrase(
            "You play {seats} in {title}. It starts when the others have joined.",
            seats=seats,
            title=table.title(call.say),
        )
        buttons = []
        if len(table.record.seats) == 2:
            buttons.append(call.button(phrase("Play both sides"), f"/join {table.seating.empty[0].name}"))
    if not chose:
        buttons.append(
            Button(call.say(phrase("Another scenario")), f"/scenarios {table.rules.name} replace=yes")
        )
    call.note(words, *buttons)


def join(call: Call) -> None:
    table = call.table()
    table.require_not_over()
    record, mine = table.record, table.seating.seats_of(call.person)
    free = table.seating.open_to(call.person)
    if call.words:
        seat = call.seat_named(call.rest)
    elif mine and not any(record.offered.get(seat) == call.person.key for seat in free):
        raise Refused(phrase("You already have a seat. To take another as well, name it: /join SEAT."))
    elif free:
        manned = {table.seating.side(seat) for seat in record.holders if seat not in record.offered}
        seat = min(
            free,
            key=lambda name: (
                table.seating.knows_too_much(call.person, name),
                record.offered.get(name) != call.person.key,
                table.seating.side(name) in manned,
            ),
        )
    else:
        raise Refused(phrase("Every seat is taken. You can follow the game with /map and /log."))
    title = table.seating.title(seat)
    if seat not in free:
        raise Refused(phrase("{seat} is taken. /status shows who sits where.", seat=title))
    if table.seating.knows_too_much(call.person, seat):
        raise Refused(
            phrase("You have seen the other side's secrets, so you cannot play {seat}.", seat=title)
        )
    sit(table, seat, call.person, call.here.id)
    if call.here.game_id == table.id:
        record.homes[call.person.key] = call.here.id
    if table.started and record.actions:
        table.note(phrase("{seat} has a new player.", seat=title))
    start_if_ready(table)
    _seated(call, table)


def start_game(call: Call) -> None:
    table = call.table()
    call.seat()
    if table.started:
        if table.seating.cooperative:
            return perform(call, "start_game")
        raise Refused(phrase("The game has already started. /turn opens your panel."))
    table.require_not_over()
    if not table.seating.every_side_manned:
        raise Refused(phrase("Nobody sits on the other side yet. A friend can /join, or use /seat computer."))
    table.start()
    return _seated(call, table)


def lesson(call: Call) -> None:
    call.words, call.keywords = [_LESSON], {"opponent": "easy", "replace": "yes"}
    new(call)


COMMANDS = (
    Command(
        "new",
        phrase("Open a game here"),
        Shelf.GAME,
        new,
        [
            Param("game", phrase("Memoir '44 (m44) or Fields of Fire (fof)"), choices=tuple(PRESENTERS)),
            Param("scenario", phrase("A scenario or mission"), suggest=suggest_scenarios),
            Param("file", phrase("Your own scenario, as a .m44 or TOML file"), Kind.FILE),
            Param("side", phrase("The side that you play"), keyword=True, choices=("allies", "axis")),
            Param("opponent", phrase("Who plays the other side: computer, or a mention"), keyword=True),
            Param("level", phrase("How well the computer plays"), keyword=True, choices=tuple(LEVELS)),
            Param(
                "pace",
                phrase("quick: standing orders defend; strict: always ask"),
                keyword=True,
                choices=_PACES,
            ),
            Param("limit", phrase("A turn limit, such as 48h or 3d"), keyword=True),
            Param("replace", phrase("Replace your own unplayed game"), keyword=True, choices=("yes",)),
        ],
    ),
    Command(
        "join",
        phrase("Take a seat in the game"),
        Shelf.GAME,
        join,
        [
            Param(
                "seat",
                phrase("Which seat"),
                suggest=lambda call: [
                    (call.say(seat.title), seat.name) for seat in call.table().seating.empty
                ],
            )
        ],
    ),
    Command("start_game", phrase("Begin now; empty seats fall to the commander"), Shelf.GAME, start_game),
    Command("lesson", phrase("Learn Memoir '44 in five minutes, against the computer"), Shelf.GAME, lesson),
)
