"""The commands that a Fields of Fire campaign adds."""

from collections.abc import Iterator

from bot.commands.actions import action_command
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.games.fof.campaign import roster
from bot.games.presenter import Scene
from bot.tables.table import Table
from core.engine.names import find
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.campaign.tour import Tour
from core.fof.seats import COMMANDER, seat_for

_GAME = "fof"


def _tour(table: Table) -> Tour:
    tour: Tour | None = table.game.view(None).campaign
    if tour is None:
        raise Refused(phrase("Only a campaign has a roster. /campaign lists them."), id="no-campaign")
    return tour


def show_roster(call: Call, table: Table) -> None:
    tour, say = _tour(table), call.say
    if not call.words:
        text = say(phrase("To name a unit yourself, type /roster 1/1 NAME."))
        return call.show(
            Scene(title=say(phrase("Roster")), text=text, picture=roster.roster_picture(tour, say))
        )
    member = find(call.words[0], [(each.tag, each) for each in tour.company.members], phrase("unit"))
    if name := " ".join(call.words[1:]):
        seats = call.seats() or [call.seat()]
        seat = next((seat for seat in seats if seat in (COMMANDER, seat_for(member.share))), None)
        if seat is None:
            raise Refused(phrase("Each leader rebuilds only his own platoon."), "F-CAM-14")
        with table.step(seat) as step:
            step.events += step.game.adjust(("name", member.tag, name))
        tour = _tour(table)
        member = tour.company.member(member.tag) or member
    picture = roster.roster_picture(tour, say, member.entry.platoon, member.tag)
    return call.show(Scene(text=say(roster.with_history(tour, member)), picture=picture))


def _members(call: Call) -> Iterator[tuple[str, str]]:
    return ((f"{each.tag.upper()} {each.name}", each.tag) for each in _tour(call.table).company.members)


COMMANDS = (
    Command(
        "roster",
        phrase("See the company of your campaign, or name a unit"),
        Heading.OWN_GAME,
        WithGame(show_roster),
        [Param("unit", phrase("One of your units"), suggest=_members), Param("name", phrase("Its new name"))],
        _GAME,
    ),
    action_command(
        "refit",
        phrase("Rebuild and promote the company between missions"),
        [Param("change", phrase("A unit and what to change, or done"))],
        game=_GAME,
        heading=Heading.OWN_GAME,
    ),
    action_command(
        "skill",
        phrase("Use a skill that an HQ has earned in the campaign"),
        [Param("use", phrase("The unit that it is for, and the skill"))],
        game=_GAME,
        heading=Heading.OWN_GAME,
    ),
)
