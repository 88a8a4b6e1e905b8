"""`/campaign`: listing campaigns, opening one, and looking at the one that is being played."""

from collections.abc import Iterator
from functools import partial

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Kind, Param
from bot.commands.new_game import TERMS, open_named
from bot.commands.resign import propose_to_resign
from bot.commands.scenarios import listings
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.narration.layout import lines, paragraphs
from bot.series.campaign import CampaignState, OpenCampaign
from bot.store.records import WHOLE_SERIES
from bot.tables.menus import paged
from bot.tables.series import campaign_of, catch_up
from core.engine.file_kinds import CAMPAIGN
from core.engine.phrase import phrase
from core.engine.refusal import Refused

_A_PAGE = 10


def campaign(call: Call) -> None:
    verb = call.words[0].lower() if call.words else ""
    if (
        call.request.upload
        or verb not in ("", "list", "diary", "resign")
        or call.keywords.keys() - {"page", "seat"}
    ):
        return open_named(call, CAMPAIGN, lambda: _offer(call))
    played = None if verb == "list" else _played(call)
    if played is None:
        if verb in ("diary", "resign"):
            raise Refused(phrase("No campaign is played here. /campaign lists them."), id="no-campaign")
        return _offer(call)
    return {"": _show, "diary": _diary, "resign": _resign}[verb](call, played)


def _played(call: Call) -> OpenCampaign | None:
    catch_up(call.work, call.here)
    table = call.find_table()
    return campaign_of(table) if table else None


def _offer(call: Call) -> None:
    say, available = call.say, listings(call, kind=CAMPAIGN)
    shown, next_page = paged(available, call.page, "/campaign list", say, size=_A_PAGE)
    text = [
        f"• {each.title(say)} ({say(each.presenter.title)}): {words.blurb(each.scenario(call), say)}"
        for each in shown
        if (words := each.presenter.campaigns)
    ]
    upload = phrase(
        "To play your own, send its scenarios with /scenarios, then its TOML file with /campaign."
    )
    call.answer(
        Message(
            title=say(phrase("Campaigns")),
            text=paragraphs(lines(*text), say(upload)),
            buttons=tuple(Button(each.title(say), f"/campaign {each.name} side=ask") for each in shown),
            navigation=next_page,
        )
    )
    call.data["campaigns"] = [
        {"name": each.title(Say()), "ruleset": each.ruleset, "id": each.name} for each in available
    ]


def _show(call: Call, played: OpenCampaign) -> None:
    if played.over:
        way = Button(call.say(phrase("Campaigns")), "/campaign list")
    else:
        way = call.button(phrase("Resign the campaign"), "/campaign resign")
    call.show(played.overview(call.say), navigation=[way] if played.over or call.seats() else [])


def _diary(call: Call, played: OpenCampaign) -> None:
    call.answer(call.outside(lambda: partial(_written_diary, played.state, call.say)))


def _written_diary(state: CampaignState, say: Say) -> Message:
    played = OpenCampaign(state)
    diary = played.shown.diary(played.campaign, played.progress, say)
    if diary is None:
        raise Refused(phrase("This campaign has no diary. /campaign shows where it stands."), id="no-diary")
    return Message(title=played.shown.title(played.campaign, say), file=diary)


def _resign(call: Call, played: OpenCampaign) -> None:
    """C-SCO-7."""
    table = call.table
    call.seat()
    table.require_started()
    table.require_not_over()
    if call.words[1:] != ["yes"]:
        buttons = (
            call.button(phrase("Yes, resign"), "/campaign resign yes"),
            call.button(phrase("No, play on"), "/turn"),
        )
        question = phrase("Resign the whole campaign? /resign gives up only this battle or mission.")
        return call.show(Scene(text=call.say(question), buttons=buttons))
    return propose_to_resign(call, table, [WHOLE_SERIES])


def _suggest(call: Call) -> Iterator[tuple[str, str]]:
    return ((each.title(call.say), each.name) for each in listings(call, kind=CAMPAIGN))


COMMANDS = (
    Command(
        "campaign",
        phrase("Open a campaign, or see where yours stands"),
        Heading.GAME,
        campaign,
        [
            Param("name", phrase("A campaign to open; or list, diary or resign"), suggest=_suggest),
            Param("file", phrase("Your own campaign, as a TOML file"), Kind.FILE),
            *TERMS,
        ],
        menu=InMenu.ALL,
    ),
)
