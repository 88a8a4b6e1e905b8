"""`/club`: what is on, and the ways to the rest."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.commands.challenge_answers import open_challenges
from bot.commands.challenge_wording import headline
from bot.commands.club import history, library
from bot.commands.club.player import player_page
from bot.commands.club.ratings import best_rated, leaderboard, rating_lines, ratings_shown
from bot.commands.club.stats import stats
from bot.commands.command import Command, Heading, InMenu, Param
from bot.commands.tournament.finding import tournaments
from bot.narration.layout import lines, paragraphs
from bot.series.tournament import words
from core.engine.phrase import Phrase, counted, phrase

# Of each list, on the first page.
_SHOWN = 3
_CHALLENGES = 5

_FORMS: dict[str, Callable[[Call, list[str]], None]] = {
    "ratings": leaderboard,
    "player": player_page,
    "games": history.running,
    "history": history.history,
    "game": history.one_game,
    "replay": history.replay_game,
    "review": history.review_game,
    "export": history.export_game,
    "void": history.void,
    "library": library.library,
    "download": library.download,
    "approve": library.approve,
    "unapprove": partial(library.approve, approved=False),
}


def club(call: Call) -> None:
    if call.words:
        _FORMS[call.choice(call.words[0], list(_FORMS))](call, call.words[1:])
    else:
        _overview(call)


def _overview(call: Call) -> None:
    say, here, games = call.say, call.here.place, call.tx.history
    ratings, running = best_rated(call), tournaments(call, over=False)
    challenges = list(enumerate(open_challenges(call)[:_CHALLENGES], 1))
    uploads = len(call.tx.uploads.of_club(call.here))

    def section(heading: Phrase, listed: Iterable[str]) -> str:
        return lines(say(heading), text) if (text := lines(*listed)) else ""

    text = paragraphs(
        section(phrase("Leaderboard"), [rating_lines(call, ratings[:_SHOWN])]),
        section(phrase("Tournaments"), (f"• {each.title}: {say(words.stage(each))}" for each in running)),
        section(phrase("Open challenges"), (f"{n}. {headline(each.terms, say)}" for n, each in challenges)),
        section(
            phrase("Running games"), (history.running_line(each, say) for each in games.running(here, _SHOWN))
        ),
        section(
            phrase("Finished games"),
            (history.finished_line(each, say) for each in games.finished(here, _SHOWN)),
        ),
        say(counted("The library has {n} file.", "The library has {n} files.", uploads)) if uploads else "",
    )
    buttons = [
        Button(say(phrase("Accept {n}", n=n)), each.accept_command, primary=True)
        for n, each in challenges
        if each.terms.challenger.key != call.person.key
        and (each.terms.invited or call.person).key == call.person.key
    ]
    with_others = [(phrase("Challenge"), "/challenge"), (phrase("Tournaments"), "/tournament list")]
    if call.here.record.private:
        alone = phrase("This is our private chat. For challenges and tournaments, type /club in a group.")
        text, with_others = paragraphs(say(alone), text), []
    ways = (
        *with_others,
        (phrase("Leaderboard"), "/club ratings"),
        (phrase("My page"), "/club player"),
        (phrase("Statistics"), "/stats"),
        (phrase("Running games"), "/club games"),
        (phrase("Finished games"), "/club history"),
        (phrase("Library"), "/club library"),
    )
    buttons += [Button(say(label), command) for label, command in ways]
    picture = ratings_shown(call, ratings)
    onward = (Button(say(phrase("Help")), "/help"),)
    call.answer(
        Message(
            title=say(phrase("The club")),
            text=text,
            picture=picture,
            buttons=tuple(buttons),
            navigation=onward,
        )
    )


COMMANDS = (
    Command(
        "club",
        phrase("See the club's ratings, challenges, games and library"),
        Heading.CLUB,
        club,
        [
            Param("part", phrase("What to do"), choices=tuple(_FORMS)),
            Param("which", phrase("A player, the number of a game, or a file of the library")),
        ],
        menu=InMenu.GROUP,
    ),
    Command(
        "stats",
        phrase("See who has won and lost in the club"),
        Heading.CLUB,
        stats,
        looks_only=True,
    ),
)
