"""`/board`, and the game as the board page first shows it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import TELEGRAM, TERMINAL, Button, Guard, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param
from bot.commands.welcome import greeting
from bot.store.log import LogRow
from bot.tables.page_links import LINK_HOURS, new_link
from bot.tables.public_messages import lobby_message, turn_message
from bot.tables.set_up_wait import setting_up
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused

PRESENT = "/present"


def board(call: Call) -> None:
    at_terminal = call.here.place.platform == TERMINAL
    if not call.work.board_url:
        how = phrase("The board page is off. Start fieldpost play with --web PORT to have it.")
        raise Refused(
            how if at_terminal else phrase("This bot's operator has not set up the board page."),
            id="no-board-page",
        )
    if call.person.platform == TELEGRAM and not call.work.board_url.startswith("https:"):  # TG-28
        raise Refused(
            phrase(
                "Telegram opens the board page only over HTTPS, which this bot's operator has not set up."
            ),
            id="no-board-page",
        )
    only = bool(call.words and call.choice(call.rest, ("new",)))
    url = new_link(call.work, call.person, call.here, None if at_terminal else call.table, only=only)
    words = phrase(
        "This link is yours alone, and works for {hours} hours. Whoever has it can play for you: "
        "/board new puts an end to all your earlier links.",
        hours=LINK_HOURS,
    )
    if call.person.platform == TELEGRAM:
        words = phrase(
            "This button opens the board for you alone, and works for {hours} hours.", hours=LINK_HOURS
        )
    call.note(words, Button(call.say(phrase("Open the board")), "/board", primary=True, url=url), secret=True)
    call.data["url"] = url


def present(call: Call) -> None:
    call.messages += as_it_stands(call, public=call.words == ["public"])


def as_it_stands(call: Call, *, public: bool = False) -> list[Message]:
    table, say = call.find_table(), call.say
    if table is None:
        return [greeting(call)]
    if not table.started:
        return [lobby_message(table, say)]
    seats = [] if public else table.seating.playable_by(call.person)
    waited_for = not public and call.person in setting_up(table)
    if table.over or waited_for or not seats:
        report = turn_message(table, table.record.report_from, (), say)
        return [report if table.over or waited_for else replace(report, buttons=())]
    panel = call.panel(seats[0])
    message = panel.message(table.events(_since_his_move(table, call.person.key, seats), panel.seat))
    # A chat has its opening message, and no room for more buttons.
    if call.request.on_page and table.game.turn <= 1 and call.person.key not in table.record.seen:
        set_up = table.presenter.briefing(table.scenario, table.record.choices, say).buttons
        opening = (Button(say(phrase("Briefing")), "/briefing"), *set_up)
        guarded = (replace(button, guard=Guard(table.id)) for button in opening)
        message = replace(message, navigation=(*message.navigation, *guarded))
    proposal = table.record.proposal
    if proposal and call.person.key in proposal.pending:
        return [Message(text=say(phrase("A proposal waits for your answer in the chat."))), message]
    return [message]


def _since_his_move(table: Table, key: str, seats: Sequence[str]) -> list[LogRow]:
    """With that move itself, so that its dice stay in sight."""
    rows = table.history(max(0, table.record.seen.get(key, 0) - 1))
    own = [at for at, row in enumerate(rows) if row.entry.seat in seats]
    return rows[own[-1] :] if own else rows


COMMANDS = (
    Command(
        "board",
        phrase("Get your private link to the board page, to play by tapping the map"),
        Heading.LOOK,
        board,
        [Param("link", phrase("new puts an end to your earlier links"), choices=("new",), changes=True)],
        looks_only=True,
    ),
    Command("present", phrase("Show the game as it stands"), Heading.LOOK, present, listed=False),
)
