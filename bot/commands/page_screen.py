"""Making any command's answer into a whole screen of the board page."""

from contextlib import suppress

from msgspec.structs import replace

from bot.chat import TERMINAL, Button, Message, PageFacts, Reply, ReplyKind
from bot.commands.board import PRESENT, as_it_stands
from bot.commands.call import Call
from bot.commands.command import WithGame
from bot.commands.parsing import parse
from bot.tables.page_facts import TURN, describe_buttons
from bot.tables.page_links import stamp
from bot.tables.public_messages import lobby_message
from bot.tables.seen_positions import game_seen_by
from core.engine.refusal import Refused

# A link from a chat is for playing one game. It cannot give a seat away, or renew itself.
_ONLY_IN_THE_CHAT = ("seat", "revoke")
_WITHOUT_A_GAME = ("present", "pick", "rules", "help")
_EXACTLY = ("/campaign", "/stats", "/agree yes game", "/agree no game")


def is_offered(call: Call, text: str) -> bool:
    command = parse(text).command
    if command.name == "board":
        return False
    if call.here.place.platform == TERMINAL or command.name in _WITHOUT_A_GAME or text in _EXACTLY:
        return True
    return bool(command.game or isinstance(command.run, WithGame)) and command.name not in _ONLY_IN_THE_CHAT


def whole_screen(call: Call, reply: Reply, text: str) -> None:
    """The page has no chat around it. So it also shows what was posted, and is never left without buttons."""
    table, messages = None, [*reply.messages, *_posted(call)]
    with suppress(Refused):
        table = call.find_table()
    played = any(map(_is_panel, reply.messages))
    live = played or text.startswith(PRESENT)
    if table and table.over and played and reply.ok and reply.kind is ReplyKind.PLAY:
        # The result, under the picture of the last roll.
        messages[0] = replace(as_it_stands(call)[-1], picture=messages[0].picture)
    elif not live and not any(each.buttons or each.picture for each in messages) and not _goes_on(reply):
        live = True
        with suppress(Refused):
            present = as_it_stands(call)
            messages = [*(_untold(messages, present) if reply.ok else messages), *present]
    elif table and not played and _has_opened(call):
        messages.insert(0, lobby_message(table, call.say))
        live = not table.started
    reply.messages = [
        replace(each, buttons=_offered(call, each.buttons), navigation=_offered(call, each.navigation))
        for each in messages
    ]
    reply.page = facts = PageFacts(stamp(table, call.person, call.say.language))
    if live and not (table and table.over):
        facts.again = call.request.text if reply.ok and text.startswith(f"{TURN} ") else PRESENT
    if table is None or not table.started:
        return
    facts.started = True
    if live and text != f"{PRESENT} public":
        seat = next(iter(table.seating.playable_by(call.person)), None)
        facts.contents = dict(table.presenter.taps.contents(game_seen_by(table, seat).view(seat), call.say))
        describe_buttons(facts, table, [button for each in messages for button in each.buttons], call.say)


def _goes_on(reply: Reply) -> bool:
    """It is something to read, such as the log, and not word that something was done."""
    return reply.ok and not reply.posted and any(each.navigation or each.title for each in reply.messages)


def _untold(messages: list[Message], present: list[Message]) -> list[Message]:
    """Without those that the position repeats, as the last report does a resignation."""
    told = {line for each in present for line in each.text.splitlines()}
    return [each for each in messages if each.title or each.file or each.text not in told]


def _has_opened(call: Call) -> bool:
    return any(
        outgoing.slot.startswith("lobby:") and not outgoing.edit for _, outgoing in call.tx.outbox.added
    )


def _offered(call: Call, buttons: tuple[Button, ...]) -> tuple[Button, ...]:
    return tuple(button for button in buttons if is_offered(call, button.command))


def _is_panel(message: Message) -> bool:
    for_a_seat = (
        each.guard and each.guard.seat is not None for each in (*message.buttons, *message.navigation)
    )
    return any(each.command == "/more" for each in message.navigation) or bool(
        message.picture and any(for_a_seat)
    )


def _posted(call: Call) -> list[Message]:
    """Those that fill a slot are left out: the present position says the same."""
    return [
        outgoing.message
        for place, outgoing in call.tx.outbox.added
        if place == call.here.id and not outgoing.slot and outgoing.to in (None, call.person)
    ]
