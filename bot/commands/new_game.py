"""Opening a game."""

from typing import Any

from bot.chat import Button, Guard
from bot.commands.call import Call
from bot.commands.clock import hours_of
from bot.commands.command import Command, Heading, Kind, Param
from bot.commands.joining import tell_seat
from bot.commands.scenarios import (
    Listing,
    keep_upload,
    listing_named,
    listings,
    offer_scenarios,
    suggest_scenarios,
)
from bot.games.presenter import Presenter, Scene
from bot.games.registry import PRESENTERS
from bot.narration.language import spellings
from bot.store.records import EndedBy
from bot.tables.levels import LEVELS, TOP_LEVEL, computer_for
from bot.tables.opening import open_table, sit, start_if_ready
from bot.tables.table import Table
from core.engine.names import find, fold
from core.engine.phrase import phrase
from core.engine.refusal import Refused

_PACES = ("quick", "strict")
_SIDES = ("allies", "axis")
_LESSON = "first-lesson"
_BARE_OPTIONS = {
    "computer": "opponent",
    **dict.fromkeys(LEVELS, "level"),
    **dict.fromkeys(_PACES, "pace"),
    **dict.fromkeys(_SIDES, "side"),
}
_AGAINST = ("v", "vs", "versus", "against", "as")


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
    typed = _without_bare_options(call, typed, ruleset)
    if call.request.upload:
        listing = keep_upload(call, call.request.upload)
    elif typed:
        listing = listing_named(call, typed, ruleset, by_any_word=True)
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
    table = open_table(call.work, call.here, call.person, presenter, scenario, choices)
    call.guard = Guard(table.id)
    table.record.turn_limit_hours = hours_of(call.keywords.get("limit", "off"))
    sit(table, table.seating.of_side(side)[0], call.person, call.here.id)
    _seat_opponent(call, table, [other for other in sides if other != side])
    start_if_ready(table)
    return tell_seat(call, table, chose=bool(typed or call.request.upload))


def _game_and_scenario(words: list[str]) -> tuple[str | None, str]:
    """The game may be left out, or named in full."""
    for length in range(min(len(words), 3), 0, -1):
        for name, presenter in PRESENTERS.items():
            if fold(" ".join(words[:length])) in (name, fold(str(presenter.title))):
                return name, " ".join(words[length:])
    return None, " ".join(words)


def _without_bare_options(call: Call, typed: str, ruleset: str | None) -> str:
    """People write "convoy axis vs computer", unless a scenario has that very name."""
    words = typed.split()
    while words and (key := _option_meant_by(words[-1])) and not _is_scenario(call, words, ruleset):
        call.keywords.setdefault(key, words.pop())
        if words and fold(words[-1]) in _AGAINST:
            words.pop()
    return " ".join(words)


def _option_meant_by(word: str) -> str | None:
    return "opponent" if word.startswith("@") else _BARE_OPTIONS.get(fold(word))


def _is_scenario(call: Call, words: list[str], ruleset: str | None) -> bool:
    try:
        return bool(listing_named(call, " ".join(words), ruleset))
    except Refused:
        return False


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
    running = call.work.table(call.here.game_id) if call.here.game_id else None
    if running is None:
        return
    if not running.over:
        untouched = not running.record.actions and [p.key for p in running.seating.humans()] == [
            call.person.key
        ]
        if not (untouched and "replace" in call.keywords):
            raise PlaceBusy(title)
        running.end(EndedBy.CLOSING)
    call.work.put_away(running)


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
        level = level or (typed if typed and fold(typed) in LEVELS else TOP_LEVEL)
        opponent = computer_for(table.presenter, call.choice(level, list(LEVELS)))
    sit(table, table.seating.of_side(other_sides[0])[0], opponent, call.here.id)


def lesson(call: Call) -> None:
    call.words, call.keywords = [_LESSON], {"opponent": "easy", "replace": "yes"}
    new(call)


COMMANDS = (
    Command(
        "new",
        phrase("Open a game here"),
        Heading.GAME,
        new,
        [
            Param("game", phrase("Memoir '44 (m44) or Fields of Fire (fof)"), choices=tuple(PRESENTERS)),
            Param("scenario", phrase("A scenario or mission"), suggest=suggest_scenarios),
            Param("file", phrase("Your own scenario, as a .m44 or TOML file"), Kind.FILE),
            Param("side", phrase("The side that you play"), keyword=True, choices=_SIDES),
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
    Command("lesson", phrase("Learn Memoir '44 in five minutes, against the computer"), Heading.GAME, lesson),
)
