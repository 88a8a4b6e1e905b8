"""What a tournament tells its chat."""

from collections.abc import Sequence

from bot.chat import Message, Person
from bot.narration.language import Say
from bot.narration.layout import lines, paragraphs
from bot.narration.people import names
from bot.series.kind import GameResult
from bot.series.tournament import words
from bot.series.tournament.ranking import winners
from bot.series.tournament.standings import picture
from bot.series.tournament.state import SIZES, Format, Pairing, Settled, Tournament
from bot.store.results import Outcome
from core.engine.phrase import Phrase, counted, phrase


def told(tournament: Tournament, news: Phrase, say: Say) -> Message:
    return Message(title=tournament.title, text=say(news))


def vanished(tournament: Tournament, person: Person, say: Say) -> Message:
    return told(
        tournament, phrase("{name} has twice run out of time, and is withdrawn.", name=person.name), say
    )


def too_few(tournament: Tournament, say: Say) -> Message:
    fewest = SIZES[tournament.format][0]
    news = counted(
        "The sign-up is over, and the tournament is called off: it needed {n} player.",
        "The sign-up is over, and the tournament is called off: it needed {n} players.",
        fewest,
    )
    return told(tournament, news, say)


def round_opens(tournament: Tournament, say: Say) -> Message:
    current = tournament.rounds[-1]
    opens = phrase(
        "Round {n} is open, on {scenario}. It closes when its last game does, or on {deadline}.",
        n=len(tournament.rounds),
        scenario=say.pick(current.title),
        deadline=words.moment(current.deadline, say),
    )
    pairings = lines(*(words.pairing_line(tournament, each, say) for each in current.pairings))
    if tournament.format is Format.SAME_MISSION:
        pairings = say(phrase("A mission in which a roll is undone or the position adjusted scores nothing."))
    where = phrase("Each game has a place of its own. /games lists yours.")
    return Message(
        title=tournament.title,
        text=paragraphs(say(opens), pairings, say(where)),
        buttons=(words.button(tournament, say, phrase("Standings"), "standings"),),
    )


def pairing_ruling(tournament: Tournament, pairing: Pairing, games: Sequence[GameResult], say: Say) -> str:
    """Nothing if its games were simply played out, since their own result then says it all."""
    if not pairing.settled:
        return say(phrase("The pairing is drawn, so one more game decides it. /games shows where."))
    decider = len(games) > tournament.games_a_pairing
    if pairing.settled is Settled.PLAYED and not decider and all(game[0].outcome for game in games):
        return ""
    line = phrase("In the tournament, {pairing}.", pairing=words.pairing_line(tournament, pairing, say))
    seeding = phrase("If the deciding game is level, the better seed goes through.")
    level = games[-1][0].outcome in (None, Outcome.DRAWN)
    undecided = decider and pairing.settled is Settled.PLAYED and level
    return lines(say(line), say(seeding) if undecided else "")


def trophy(tournament: Tournament, say: Say) -> Message:
    people = [tournament.entrants[winner].person for winner in winners(tournament)]
    news = phrase("The tournament is over, with no winner.")
    if people:
        news = counted(
            "🏆 The winner is {names}.",
            "🏆 The trophy is shared by {names}.",
            len(people),
            names=names(people),
        )
    return Message(
        title=tournament.title,
        text=say(news),
        mentions=tuple(people[:1]) if len(people) == 1 else (),
        picture=picture(tournament, say),
        buttons=(words.button(tournament, say, phrase("Standings"), "standings"),),
    )
