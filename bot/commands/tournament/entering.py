"""Entering a tournament, and leaving it."""

from bot.commands.call import Call
from bot.commands.tournament.finding import announce, change, meant
from bot.series.tournament import words
from bot.series.tournament.pairing import takes_late_entries
from bot.series.tournament.state import Entrant, Tournament
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def _plays(call: Call, tournament: Tournament) -> bool:
    return tournament.number_of(call.person.key) in tournament.active


def _place_on_offer(call: Call, tournament: Tournament) -> int | None:
    """Someone who has had a place of his own cannot take another's."""
    if tournament.number_of(call.person.key) is not None:
        return None
    offers = [each.offered for each in tournament.entrants]
    return next((offers.index(key) for key in (call.person.key, "") if key in offers), None)


def _takes_entries(tournament: Tournament) -> bool:
    return not tournament.started or takes_late_entries(tournament)


def join(call: Call, typed: list[str]) -> None:
    def could_enter(each: Tournament) -> bool:
        return not _plays(call, each) and (_takes_entries(each) or _place_on_offer(call, each) is not None)

    with change(call, meant(call, could_enter)) as tournament:
        if _plays(call, tournament):
            raise Refused(phrase("You have already entered this tournament."), id="already-entered")
        entrant = Entrant(call.person, call.tx.ratings.of(call.here.place.club, call.person).mu)
        if (offered := _place_on_offer(call, tournament)) is not None:
            _take_over(call, tournament, offered, entrant)
        else:
            _enter(call, tournament, entrant)
        call.tx.people.save(call.tx.people.get(call.person))
    call.note(phrase("You have entered {title}.", title=tournament.title))


def _enter(call: Call, tournament: Tournament, entrant: Entrant) -> None:
    if not _takes_entries(tournament):
        raise Refused(phrase("This tournament has begun, and takes no more entries."), id="entries-closed")
    if len(tournament.active) >= tournament.size:
        raise Refused(phrase("This tournament is full."), id="tournament-full")
    if (earlier := tournament.number_of(call.person.key)) is not None:
        tournament.entrants[earlier] = entrant
    else:
        tournament.entrants.append(entrant)
    if tournament.started:
        announce(
            call,
            tournament,
            phrase("{name} has entered, and plays from the next round.", name=call.person.name),
        )


def _take_over(call: Call, tournament: Tournament, number: int, entrant: Entrant) -> None:
    """His pairing of this round begins again, since the other player has seen its hands."""
    news = phrase(
        "{name} takes the place of {other}.",
        name=call.person.name,
        other=words.name(tournament, number, call.say),
    )
    announce(call, tournament, news, about=number)
    tournament.entrants[number] = entrant
    for pairing in tournament.pairings:
        if number in pairing.players and not pairing.settled:
            pairing.games = []


def leave(call: Call, typed: list[str]) -> None:
    with change(call, meant(call, lambda each: _plays(call, each))) as tournament:
        number = tournament.number_of(call.person.key)
        if number is None or tournament.entrants[number].left:
            raise Refused(phrase("You are not playing in this tournament."), id="not-entered")
        if tournament.started and (typed or call.request.one_touch):
            return call.note(
                phrase("Withdraw from {title}, and forfeit your running games?", title=tournament.title),
                words.button(tournament, call.say, phrase("Yes, withdraw"), "leave"),
            )
        if tournament.started:
            tournament.entrants[number].left = True
            announce(call, tournament, phrase("{name} has withdrawn.", name=call.person.name))
        else:
            del tournament.entrants[number]
    return call.note(phrase("You have withdrawn from {title}.", title=tournament.title))
