"""What only a tournament's organiser, or an admin, may do. Each change is told in public."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.tournament.finding import announce, change, entrant_named, meant
from bot.commands.tournament.opening import (
    BY_LOT,
    LONGEST_TITLE,
    MAX_ROUND_DAYS,
    TERMS,
    choose_scenario,
    number_between,
    playable,
    set_terms,
)
from bot.series.tournament import words
from bot.series.tournament.pairing import seed
from bot.series.tournament.state import (
    DAY,
    DRAW,
    LOSS,
    SIZES,
    WIN,
    Format,
    Pairing,
    Score,
    Settled,
    Tournament,
)
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused

_POINTS = {"win": WIN, "draw": DRAW, "loss": LOSS}
_DAYS, _HOURS, _PLAYERS = (7, 14, 21, 28), (12, 24, 48), (4, 6, 8, 16, 32)


@contextmanager
def _as_organiser(call: Call, *, started: bool | None = None) -> Iterator[Tournament]:
    def fits(each: Tournament) -> bool:
        return started in (None, each.started) and (each.organiser == call.person.key or call.request.admin)

    with change(call, meant(call, fits)) as tournament:
        if tournament.organiser != call.person.key and not call.request.admin:
            raise Refused(
                phrase("Only the tournament's organiser, or an admin, can do that."), id="not-organiser"
            )
        if started is False and tournament.started:
            raise Refused(phrase("The tournament has already begun."), id="already-started")
        if started and not tournament.started:
            raise Refused(phrase("The tournament has not begun yet."), id="not-started")
        yield tournament


def _done(call: Call, tournament: Tournament, news: Phrase) -> None:
    announce(call, tournament, news)
    call.note(phrase("Done."))


def organise(call: Call, typed: list[str]) -> None:
    with _as_organiser(call) as tournament:
        _menu(call, tournament)


def _menu(call: Call, tournament: Tournament) -> None:
    if tournament.started:
        question = phrase("Each change that you make is told in public.")
        offered = [
            (phrase("Extend the round"), "extend"),
            (phrase("Set a result"), "result"),
            (phrase("Replace a player"), "replace"),
        ]
    else:
        question = phrase("Start now, or change the terms. To rename it, type /tournament name TITLE.")
        offered = [
            (phrase("Start now"), "start"),
            (phrase("Scenario"), "scenario"),
            *_other_terms(tournament),
        ]
    offered.append((phrase("Call it off"), "cancel"))
    buttons = [words.button(tournament, call.say, label, verb) for label, verb in offered]
    call.ask(question, buttons, words.command(tournament, "organise"), tournament.title)


def _other_terms(tournament: Tournament) -> Iterator[tuple[Phrase, str]]:
    fewest, most = SIZES[tournament.format]
    for days in _DAYS:
        if days != tournament.round_days:
            yield counted("Rounds of {n} day", "Rounds of {n} days", days), f"terms days={days}"
    for players in _PLAYERS:
        if max(fewest, len(tournament.active)) <= players <= most and players != tournament.size:
            yield phrase("Full at {n}", n=players), f"terms players={players}"
    if tournament.format is Format.SAME_MISSION:
        return
    for hours in _HOURS:
        if hours != tournament.turn_limit_hours:
            yield counted("{n} hour a turn", "{n} hours a turn", hours), f"terms limit={hours}h"
    if not tournament.two_way:
        yield phrase("Two-way matches"), "terms match=yes"
        return
    yield phrase("Single games"), "terms match=no"
    if tournament.rateable:
        yield (
            (phrase("Not rated"), "terms rated=no")
            if tournament.rated
            else (phrase("Rated"), "terms rated=yes")
        )


def _terms_changed(call: Call, tournament: Tournament) -> None:
    if any(each.person.key != call.person.key for each in tournament.entrants):
        news = phrase("{name} has changed the terms. The standings show them.", name=call.person.name)
        announce(call, tournament, news)
    _menu(call, tournament)


def terms(call: Call, typed: list[str]) -> None:
    with _as_organiser(call, started=False) as tournament:
        set_terms(call, tournament)
        (_terms_changed if call.keywords.keys() & TERMS else _menu)(call, tournament)


def scenario(call: Call, typed: list[str]) -> None:
    with _as_organiser(call, started=False) as tournament:
        if typed:
            choose_scenario(call, tournament, " ".join(typed))
            return _terms_changed(call, tournament)
        buttons = [
            Button(each.title(call.say), words.command(tournament, f"scenario {each.name}"))
            for each in playable(call, tournament)
        ]
        if tournament.format is not Format.SAME_MISSION:
            buttons.insert(0, words.button(tournament, call.say, phrase("By lot"), f"scenario {BY_LOT}"))
        return call.ask(phrase("What is it played on?"), buttons, words.command(tournament, "scenario"))


def name(call: Call, typed: list[str]) -> None:
    with _as_organiser(call) as tournament:
        if not 0 < len(title := " ".join(typed)) <= LONGEST_TITLE:
            raise Refused(
                phrase("Type /tournament name and a title of at most {most} characters.", most=LONGEST_TITLE),
                id="bad-title",
            )
        tournament.title = title
        call.note(phrase("Done."))


def start(call: Call, typed: list[str]) -> None:
    with _as_organiser(call, started=False) as tournament:
        if len(tournament.active) < (fewest := SIZES[tournament.format][0]):
            raise Refused(
                phrase(
                    "Too few have entered: {n}, where this format needs {fewest}.",
                    n=len(tournament.active),
                    fewest=fewest,
                ),
                id="too-few",
            )
        seed(tournament)
    call.note(phrase("The tournament has begun."))


def cancel(call: Call, typed: list[str]) -> None:
    with _as_organiser(call) as tournament:
        if tournament.is_rated:
            # Its games are closed with no result, which would spare him a lost match.
            _refuse_own(call, tournament, *(each for each in tournament.pairings if not each.settled))
        if typed != ["yes"]:
            question = phrase("Call off {title}, and close its running games?", title=tournament.title)
            return call.note(
                question, words.button(tournament, call.say, phrase("Call it off"), "cancel yes")
            )
        tournament.called_off = True
        return _done(call, tournament, phrase("{name} has called the tournament off.", name=call.person.name))


def extend(call: Call, typed: list[str]) -> None:
    with _as_organiser(call) as tournament:
        if not typed:
            buttons = [
                words.button(tournament, call.say, counted("{n} day", "{n} days", days), f"extend {days}")
                for days in (1, 3, 7, 14)
            ]
            return call.note(phrase("By how much?"), *buttons)
        days = number_between(typed[0], 1, MAX_ROUND_DAYS, phrase("The number of days"))
        tournament.put_off(days * DAY)
        news = counted(
            "{name} has put off the deadline by {n} day.",
            "{name} has put off the deadline by {n} days.",
            days,
            name=call.person.name,
        )
        return _done(call, tournament, news)


def _refuse_own(call: Call, tournament: Tournament, *pairings: Pairing) -> None:
    own = tournament.number_of(call.person.key)
    if any(own in each.players for each in pairings) and not call.request.admin:
        raise Refused(phrase("That concerns your own pairing, so it takes an admin."), id="own-pairing")


def replace(call: Call, typed: list[str]) -> None:
    """The place is only offered, since nobody is entered without his own word."""
    with _as_organiser(call, started=True) as tournament:
        if not typed:
            buttons = [
                Button(words.name(tournament, n, call.say), words.command(tournament, f"replace #{n + 1}"))
                for n in range(len(tournament.entrants))
            ]
            return call.ask(
                phrase("Whose place goes on offer?"), buttons, words.command(tournament, "replace")
            )
        heir = call.person_named(typed.pop()) if len(typed) > 1 and typed[-1].startswith("@") else None
        number = entrant_named(call, tournament, " ".join(typed))
        if heir and tournament.number_of(heir.key) is not None:
            raise Refused(phrase("{name} has already entered.", name=heir.name), id="already-entered")
        unsettled = (each for each in tournament.pairings if number in each.players and not each.settled)
        _refuse_own(call, tournament, *unsettled)
        tournament.entrants[number].offered = heir.key if heir else ""
        news = phrase(
            "{name} offers the place of {player} to {heir}.",
            name=call.person.name,
            player=words.name(tournament, number, call.say),
            heir=heir.name if heir else phrase("anyone"),
        )
        take = partial(words.button, tournament, label=phrase("Take the place"), words="join", primary=True)
        announce(call, tournament, news, take, about=number)
        return call.note(phrase("Done."))


def result(call: Call, typed: list[str]) -> None:
    with _as_organiser(call, started=True) as tournament:
        latest = len(tournament.rounds)
        earliest = latest if tournament.format is Format.KNOCK_OUT else 1
        number = number_between(
            call.keywords.get("round", str(latest)), earliest, latest, phrase("The round")
        )
        if not typed:
            return _ask_pairing(call, tournament, number, earliest)
        outcome = typed.pop().lower() if len(typed) > 1 and typed[-1].lower() in _POINTS else None
        player, played = entrant_named(call, tournament, " ".join(typed)), tournament.rounds[number - 1]
        pairing = next((each for each in played.pairings if player in each.players), None)
        if pairing is None or pairing.settled is Settled.BYE:
            raise Refused(phrase("That player has no opponent in that round."), id="not-paired")
        _refuse_own(call, tournament, pairing)
        if outcome is None:
            return _ask_outcome(call, tournament, pairing, player, number)
        if outcome == "draw" and tournament.format is Format.KNOCK_OUT:
            raise Refused(phrase("A knock-out has no draws."), id="no-draws")
        points = [_POINTS[outcome] if each == player else WIN - _POINTS[outcome] for each in pairing.players]
        pairing.settle(
            Settled.BY_ORGANISER, *(Score(each, int(each * played.full_medals)) for each in points)
        )
        news = phrase(
            "{name} has set a result of round {n}. {pairing}",
            name=call.person.name,
            n=number,
            pairing=words.pairing_line(tournament, pairing, call.say),
        )
        return _done(call, tournament, news)


def _ask_pairing(call: Call, tournament: Tournament, number: int, earliest: int) -> None:
    buttons = [
        Button(
            words.pairing_line(tournament, each, call.say),
            words.command(tournament, f"result #{each.players[0] + 1} round={number}"),
        )
        for each in tournament.rounds[number - 1].pairings
        if each.settled is not Settled.BYE
    ]
    if number > earliest:
        buttons.append(words.button(tournament, call.say, phrase("◂ Earlier"), f"result round={number - 1}"))
    again = words.command(tournament, f"result round={number}")
    call.ask(phrase("Which pairing of round {n}?", n=number), buttons, again)


def _ask_outcome(call: Call, tournament: Tournament, pairing: Pairing, player: int, number: int) -> None:
    who = words.name(tournament, player, call.say)
    labels = {
        "win": phrase("{name} wins", name=who),
        "draw": phrase("A draw"),
        "loss": phrase("{name} loses", name=who),
    }
    if tournament.format is Format.KNOCK_OUT:
        del labels["draw"]
    buttons = [
        words.button(tournament, call.say, label, f"result #{player + 1} {outcome} round={number}")
        for outcome, label in labels.items()
    ]
    question = phrase(
        "{pairing}. What is the result? Its running games will be closed.",
        pairing=words.pairing_line(tournament, pairing, call.say),
    )
    call.note(question, *buttons)
