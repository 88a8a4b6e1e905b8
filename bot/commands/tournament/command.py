"""`/tournament`: its forms, and those that only look."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bot.chat import MAX_ANSWERS, Button, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param
from bot.commands.scenarios import listings
from bot.commands.tournament import entering, opening, organising
from bot.commands.tournament.finding import meant, new_button, tournaments
from bot.narration.layout import lines
from bot.series.tournament import words
from bot.series.tournament.ranking import standings as ranked
from bot.series.tournament.ranking import winners
from bot.series.tournament.standings import pages, standings_message
from bot.series.tournament.state import Format
from bot.tables.menus import paged
from core.engine.phrase import phrase

_PAIRINGS_A_PAGE = 32


def listed(call: Call, typed: list[str]) -> None:
    found = [*tournaments(call, over=False), *tournaments(call, over=True, most=MAX_ANSWERS // 2)]
    call.data["tournaments"] = [{"id": each.number, "name": each.title, "over": each.over} for each in found]
    text = lines(*(f"• {each.title}: {call.say(words.stage(each))}" for each in found))
    call.answer(
        Message(
            title=call.say(phrase("Tournaments")),
            text=text or call.say(phrase("This club has had no tournament yet.")),
            buttons=tuple(Button(each.title, words.command(each, "standings")) for each in found),
            navigation=(new_button(call),),
        )
    )


def standings(call: Call, typed: list[str]) -> None:
    tournament = meant(call)
    message = standings_message(tournament, call.say, min(max(call.page, 1), pages(tournament)))
    others = Button(call.say(phrase("Tournaments")), "/tournament list")
    call.answer(replace(message, navigation=(*message.navigation, others)))
    people = [each.person for each in tournament.entrants]
    call.data.update(
        standings=[
            {
                "name": people[line.entrant].name,
                "points": line.points if line.points % 1 else int(line.points),
                "rank": line.rank,
                "medals": line.medals,
                "figures": line.figures,
                "withdrawn": tournament.entrants[line.entrant].left,
            }
            for line in ranked(tournament)
        ],
        over=tournament.over,
        round=len(tournament.rounds),
        winners=[people[winner].name for winner in winners(tournament)],
    )


def pairings(call: Call, typed: list[str]) -> None:
    tournament, say = meant(call, lambda each: each.started), call.say
    if not (latest := len(tournament.rounds)):
        return call.note(phrase("The tournament has not begun yet."))
    number = opening.number_between(call.keywords.get("round", str(latest)), 1, latest, phrase("The round"))
    played, again = tournament.rounds[number - 1], words.command(tournament, f"pairings round={number}")
    shown, next_page = paged(played.pairings, call.page, again, say, size=_PAIRINGS_A_PAGE)
    turns = [(phrase("◂ Earlier"), number - 1), (phrase("Later ▸"), number + 1)]
    navigation = [
        words.button(tournament, say, label, f"pairings round={n}") for label, n in turns if 1 <= n <= latest
    ]
    return call.answer(
        Message(
            title=say(phrase("Round {n}: {scenario}", n=number, scenario=say.pick(played.title))),
            text=lines(*(words.pairing_line(tournament, each, say) for each in shown)),
            navigation=(
                *navigation,
                *next_page,
                words.button(tournament, say, phrase("Standings"), "standings"),
            ),
        )
    )


_FORMS: dict[str, Callable[[Call, list[str]], None]] = {
    "new": opening.new,
    "join": entering.join,
    "leave": entering.leave,
    "start": organising.start,
    "standings": standings,
    "pairings": pairings,
    "list": listed,
    "organise": organising.organise,
    "terms": organising.terms,
    "scenario": organising.scenario,
    "name": organising.name,
    "extend": organising.extend,
    "result": organising.result,
    "replace": organising.replace,
    "cancel": organising.cancel,
}


def tournament(call: Call) -> None:
    if call.words:
        call.words[0] = call.choice(call.words[0], list(_FORMS))
        _FORMS[call.words[0]](call, call.words[1:])
    elif "id" in call.keywords or len(tournaments(call, over=False)) == 1:
        standings(call, [])
    else:
        listed(call, [])


def _suggest(call: Call) -> Iterator[tuple[str, str]]:
    if call.words[:1] == ["new"]:
        yield from ((call.say(words.FORMATS[each]), each.value) for each in Format)
    elif call.words[:1] == ["scenario"]:
        yield from ((each.title(call.say), each.name) for each in listings(call))


_YES_OR_NO = ("yes", "no")
COMMANDS = (
    Command(
        "tournament",
        phrase("Open, enter or follow a tournament of the club"),
        Heading.CLUB,
        tournament,
        [
            Param("action", phrase("What to do"), choices=tuple(_FORMS)),
            Param("details", phrase("A format and a scenario, a player, or a title"), suggest=_suggest),
            Param("players", phrase("It starts when so many have entered"), keyword=True),
            Param("days", phrase("The longest that a round lasts"), keyword=True),
            Param("limit", phrase("A turn limit, such as 48h or 3d"), keyword=True),
            Param("match", phrase("Each pairing is a two-way match"), keyword=True, choices=_YES_OR_NO),
            Param("rated", phrase("Its matches are rated"), keyword=True, choices=_YES_OR_NO),
            Param("round", phrase("An earlier round"), keyword=True),
            Param("id", phrase("Which tournament, if the club has several"), keyword=True),
        ],
    ),
)
