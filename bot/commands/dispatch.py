"""Answering one request inside one transaction."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.chat import TERMINAL, Message, Reply, ReplyKind, Request, read_token
from bot.commands.call import Call
from bot.commands.command import Command, WithGame
from bot.commands.outside import Outcomes
from bot.commands.page_screen import is_offered, whole_screen
from bot.commands.parsing import Parsed, parse
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.games.registry import PRESENTERS
from bot.narration.language import language_of
from bot.narration.layout import lines, paragraphs
from bot.tables.opening import PlaceBusy
from bot.tables.panel import fitted
from bot.tables.public_state import public_state
from bot.tables.unit_of_work import UnitOfWork
from core.engine.files import BadFile
from core.engine.names import fold
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused

MAX_SUGGESTIONS = 25
_PROBLEMS_SHOWN = 12


def _enter(work: UnitOfWork, request: Request) -> tuple[Call, str]:
    here = work.tx.places.enter(request.place, language_of(request.locale))
    if here.record.awaits_language and request.locale:
        here.record.language, here.record.awaits_language = language_of(request.locale), False
        work.tx.places.save(here)
    guard, text = read_token(request.text) if request.pressed else (None, request.text)
    return Call(work, request, here, guard), text


def _with_arguments(call: Call, text: str) -> Parsed:
    parsed = parse(text)
    call.name, call.words, call.keywords = parsed.command.name, parsed.words, parsed.keywords
    return parsed


def answer(work: UnitOfWork, request: Request, outcomes: Outcomes) -> Reply | None:
    """Raises Refused or JobNeeded, after which the transaction must be rolled back.

    None means that the command has done a part of its work, and goes on in another transaction.
    """
    call, text = _enter(work, request)
    call.outcomes = outcomes
    delivery = f"{request.person.platform}:{request.id}"
    if request.id and work.tx.updates.seen(delivery, work.now):
        return _reply(call, list(_present_panel(call)), _command_in(text))
    if request.pressed and not text:
        raise Refused(phrase("That button is not one of mine. /turn opens your panel."), id="foreign-button")
    command = _with_arguments(call, text).command
    _check_channel(call, command)
    _check_button(call)
    if request.on_page and not is_offered(call, text):
        raise Refused(phrase("Do that in the chat."), id="only-in-chat")
    writes = work.tx.writes
    _run(call, command)
    for table in work.tables.values():
        table.met(request.person)
    work.close(aloud=request.aloud)
    if call.unfinished:
        outcomes.posted |= work.posted
        return None
    if request.id and work.tx.writes != writes:
        work.tx.updates.remember(delivery, work.now)
    return _reply(call, call.messages, command)


def _run(call: Call, command: Command) -> None:
    _check_game(call, command)
    if isinstance(command.run, WithGame):
        command.run.run(call, call.table)
    else:
        command.run(call)


def _check_game(call: Call, command: Command) -> None:
    if command.game and call.table.rules.name != command.game:
        raise Refused(
            phrase(
                "/{command} belongs to {game}, which is not played here. /turn shows what you can do.",
                command=command.name,
                game=PRESENTERS[command.game].title,
            ),
            id="other-game",
        )


def _command_in(text: str) -> Command | None:
    try:
        return parse(text).command
    except Refused:
        return None


def refuse(work: UnitOfWork, request: Request, refused: Refused) -> Reply:
    """Say why, in private. A button that no longer works is replaced by those that do."""
    call, text = _enter(work, request)
    why = _reasons(call, refused)
    on_panel = call.guard is not None and call.guard.seat is not None and not request.aloud
    message = next(iter(_present_panel(call) if on_panel else ()), Message())
    secret = message.secret or _has_secrets(call)
    message = replace(message, text=paragraphs(why, message.text), alert=fitted([why]), secret=secret)
    if isinstance(refused, RefusedWithButtons):
        message = replace(message, buttons=refused.buttons)
    reply = _reply(call, [message], _command_in(text), ok=False)
    reply.refusal = "bad-file" if isinstance(refused, BadFile) else refused.id
    if isinstance(refused, PlaceBusy) and not request.place.private:
        reply.new_thread = refused.thread
    return reply


def suggest(work: UnitOfWork, request: Request, param_name: str, typed: str) -> list[tuple[str, str]]:
    call, text = _enter(work, request)
    command = _with_arguments(call, text).command
    _check_game(call, command)
    param = next((p for p in command.params if p.name == param_name), None)
    if param is None:
        return []
    offered = param.suggest(call) if param.suggest else ((choice, choice) for choice in param.choices)
    wanted = fold(typed)
    found: dict[str, str] = {}
    for label, value in offered:
        if wanted in fold(label) or wanted in fold(value):
            found.setdefault(value, label)
            if len(found) == MAX_SUGGESTIONS:
                break
    return [(label, value) for value, label in found.items()]


def _reasons(call: Call, refused: Refused) -> str:
    if not isinstance(refused, BadFile):
        return call.refusal(refused)
    problems = [f"• {call.say(problem)}" for problem in refused.problems[:_PROBLEMS_SHOWN]]
    if (hidden := len(refused.problems) - _PROBLEMS_SHOWN) > 0:
        problems.append(call.say(counted("And {n} more problem.", "And {n} more problems.", hidden)))
    return lines(call.say(phrase("That file cannot be used:")), *problems)


def _has_secrets(call: Call) -> bool:
    """Any refusal to a player with a hand might tell of it."""
    try:
        table = call.table
    except Refused:
        return False
    return bool(table.decisions and not table.seating.cooperative and table.seating.seats_of(call.person))


def _check_channel(call: Call, command: Command) -> None:
    """A game that was running before the admins chose the channels may be finished."""
    place = call.request.place
    if place.private or not place.community or command.name in ("admin", "help", "forget"):
        return
    if call.tx.places.community(place).allows(place):
        return
    table = call.find_table()
    if table is None or table.over:
        raise Refused(
            phrase("The admins keep me to other channels. An admin can add this one with /admin here."),
            id="other-channel",
        )


def _check_button(call: Call) -> None:
    if call.guard is None:
        return
    table = call.table
    if call.guard.seat is not None:
        seat = call.seat()
        if call.guard.decision not in (None, table.record.decision_numbers.get(seat, 0)):
            raise Refused(
                phrase("That button was for an earlier step, so nothing was changed."), id="stale-button"
            )


def _present_panel(call: Call) -> Iterable[Message]:
    try:
        return [call.panel().message()] if call.table.started else []
    except Refused:
        return []


def _reply(call: Call, messages: list[Message], command: Command | None, *, ok: bool = True) -> Reply:
    reply = Reply(
        ok=ok,
        unposted=call.here.record.unposted
        and not call.request.on_page
        and call.tx.places.take_unposted(call.here.id),
        kind=command.reply_kind if command else ReplyKind.OTHER,
        secret_command=command.name if command and command.secret else "",
        messages=messages,
        data=call.data,
        game=public_state(call.work, call.here.game_id) if call.here.place.platform == TERMINAL else None,
        posted=call.work.posted or call.outcomes.posted,
        language=call.say.language,
    )
    if call.request.on_page:
        whole_screen(call, reply, read_token(call.request.text)[1])
    return reply
