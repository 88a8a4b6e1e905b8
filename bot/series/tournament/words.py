"""The words that a tournament's messages share."""

from datetime import UTC, datetime

from babel.dates import format_datetime

from bot.chat import Button
from bot.narration.language import Say
from bot.narration.people import name_of
from bot.series.tournament.pairing import round_count
from bot.series.tournament.state import Format, Pairing, Settled, Tournament
from core.engine.phrase import Phrase, phrase

FORMATS = {
    Format.ROUND_ROBIN: phrase("Round robin"),
    Format.SWISS: phrase("Swiss"),
    Format.KNOCK_OUT: phrase("Knock-out"),
    Format.SAME_MISSION: phrase("Same mission"),
}
BYE = phrase("bye")


def command(tournament: Tournament, words: str) -> str:
    return f"/tournament {words} id={tournament.number}"


def button(tournament: Tournament, say: Say, label: Phrase, words: str, *, primary: bool = False) -> Button:
    return Button(say(label), command(tournament, words), primary=primary)


def name(tournament: Tournament, entrant: int, say: Say) -> str:
    own = name_of(tournament.entrants[entrant].person)
    return own if isinstance(own, str) else say(own)


def points(number: float) -> str:
    return f"{int(number) or ''}½" if number % 1 else str(int(number))


def moment(time: float, say: Say) -> str:
    return format_datetime(datetime.fromtimestamp(time, UTC), "d MMMM, HH:mm 'UTC'", locale=say.language)


def stage(tournament: Tournament) -> Phrase:
    if tournament.called_off:
        return phrase("called off")
    if tournament.over:
        return phrase("final standings")
    if not tournament.rounds:
        return phrase("sign-up: {n} of {most}", n=len(tournament.active), most=tournament.size)
    return phrase("round {n} of {rounds}", n=len(tournament.rounds), rounds=round_count(tournament))


def subtitle(tournament: Tournament, say: Say) -> str:
    return f"{say(FORMATS[tournament.format])} · {say(stage(tournament))}"


def pairing_line(tournament: Tournament, pairing: Pairing, say: Say) -> str:
    who = " – ".join(name(tournament, player, say) for player in pairing.players)
    if pairing.settled is None:
        return who
    if pairing.settled is Settled.BYE:
        return f"{who}: {say(BYE)}"
    medals = "–".join(str(score.medals) for score in pairing.scores)
    how = {Settled.WALKOVER: phrase("walkover"), Settled.BY_ORGANISER: phrase("set by the organiser")}
    remark = say(how[pairing.settled]) if pairing.settled in how else medals
    return f"{who}: {'–'.join(points(score.points) for score in pairing.scores)} ({remark})"
