"""Which of the club's tournaments a command means, and which of its entrants."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.chat import Button, Message
from bot.commands.call import Call, whole_number
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.narration.language import Say
from bot.series.registry import kind_and_state
from bot.series.tournament import words
from bot.series.tournament.kind import TOURNAMENT
from bot.series.tournament.state import Tournament
from bot.store.outbox import Outgoing
from bot.tables.series import changing
from core.engine.names import find, fold, near_miss
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

MAX_RUNNING = 5


def tournaments(call: Call, *, over: bool, most: int = MAX_RUNNING) -> list[Tournament]:
    """The newest first."""
    found = call.tx.series.of_club(call.here.place, TOURNAMENT.name, most, over=over)
    return [kind_and_state(series)[1] for series in found]


def new_button(call: Call) -> Button:
    return Button(call.say(phrase("New tournament")), "/tournament new")


def meant(call: Call, fits: Callable[[Tournament], bool] = lambda _: True) -> Tournament:
    """The one that is named, or the only one that fits, or else the last to have ended."""
    if "id" in call.keywords:
        series = call.tx.series.in_club(call.here.place, TOURNAMENT.name, whole_number(call.keywords["id"]))
        found: list[Tournament] = [kind_and_state(series)[1]] if series else []
    else:
        running = tournaments(call, over=False)
        found = list(filter(fits, running)) or running or tournaments(call, over=True, most=1)
    if not found:
        raise RefusedWithButtons(
            phrase("There is no such tournament in this club. Open one with /tournament new."),
            new_button(call),
            id="no-tournament",
        )
    if len(found) > 1:
        verb = call.words[0] if call.words else "standings"
        raise RefusedWithButtons(
            phrase(
                "Which tournament? Add one of these: {names}.",
                names=tuple(f"id={each.number} ({each.title})" for each in found),
            ),
            *(Button(each.title, words.command(each, verb)) for each in found),
            id="which-tournament",
        )
    return found[0]


@contextmanager
def change(call: Call, tournament: Tournament) -> Iterator[Tournament]:
    """Its state as it is under the lock."""
    with changing(call.work, tournament.number) as state:
        if state.over or state.called_off:
            raise Refused(phrase("That tournament is over."), id="tournament-over")
        yield state


def announce(
    call: Call,
    tournament: Tournament,
    what: Phrase,
    *buttons: Callable[[Say], Button],
    about: int | None = None,
) -> None:
    """In the tournament's own place, wherever the command was given.

    News `about` an entrant's place takes the buttons off the last about it.
    """
    place = call.tx.places.get(tournament.place_id)
    say = Say(place.record.language)
    message = Message(
        title=tournament.title, text=say(what), buttons=tuple(button(say) for button in buttons)
    )
    slot = "" if about is None else f"entrant-{tournament.number}-{about}"
    call.work.send(place, Outgoing(message, slot=slot))


def entrant_named(call: Call, tournament: Tournament, typed: str) -> int:
    """By a mention or a name, or as a button does: #1 is the first who entered."""
    number: int | None
    if typed.startswith("#"):
        number = whole_number(typed[1:]) - 1
    elif typed.startswith("@"):
        number = tournament.number_of(call.person_named(typed).key)
    else:
        named = [(each.person.name, n) for n, each in enumerate(tournament.entrants) if each.person.name]
        number = find(typed, named, phrase("entrant"))
        # Removing a player cannot be undone, and Ann may be someone other than Anna.
        if fold(name := tournament.entrants[number].person.name) != fold(typed):
            raise Refused(near_miss(phrase("entrant"), typed, name), id="unknown-name")
    if number is None or not 0 <= number < len(tournament.entrants):
        raise Refused(phrase("That player has not entered this tournament."), id="not-entered")
    return number
