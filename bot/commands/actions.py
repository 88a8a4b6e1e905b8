"""Game actions as commands. Typed words, buttons and autocomplete all pick from the rules' own options."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.commands.call import Call
from bot.commands.command import Command, Heading, Kind, Param, WithGame
from bot.games.presenter import Menu
from bot.narration.layout import paragraphs
from bot.narration.people import names
from bot.tables.panel import begins_with
from bot.tables.queues import run_queues
from bot.tables.table import Step, Table
from bot.tables.wording import awaited
from core.engine.decision import Action, Decision, Option
from core.engine.phrase import Phrase, phrase
from core.engine.planning import ASIDES
from core.engine.refusal import Refused


def action_command(
    name: str,
    description: Phrase,
    params: Sequence[Param] = (),
    *,
    game: str | None = None,
    heading: Heading = Heading.PLAY,
    secret: bool = False,
    reaction: bool = False,
) -> Command:
    """The command for the actions whose verb is `name`. A `reaction` is also used in another's turn."""
    completed = [
        Param(param.name, param.description, param.kind, suggest=partial(_suggest, name, param is params[-1]))
        if param.kind is Kind.TEXT and not (param.suggest or param.choices or param.keyword)
        else param
        for param in params
    ]
    run = WithGame(partial(perform, verb=name, reaction=reaction))
    return Command(name, description, heading, run, completed, game, secret)


def perform(call: Call, table: Table, verb: str, *, reaction: bool = False) -> None:
    table.require_not_over()
    seat = _acting_seat(call, verb)
    decision = table.decision(seat)
    if decision is None and all(option.action.verb != verb for option in table.asides(seat)):
        not_yet = phrase(
            "It is not your move. Waiting for {names}; /map shows the board.", names=names(awaited(table))
        )
        raise (reaction and _untimely(call, seat, verb)) or Refused(not_yet, id="not-your-move")
    as_typed = Action(verb, tuple(call.words))
    # A button's words need no spelling out, which spares making a view.
    listed = decision and decision.option(as_typed)
    take(call, seat, [as_typed] if listed else table.presenter.parse(table.game.view(seat), verb, call.words))


def _untimely(call: Call, seat: str, verb: str) -> Refused | None:
    """The rule that refuses a reaction, such as Ambush, where more is wrong than whose move it is."""
    table = call.table
    with suppress(Refused):
        first, *_ = table.presenter.parse(table.game.view(seat), verb, call.words)
        if (refusal := table.rules.explain(table.game.state, seat, first)).rule:
            return refusal
    return None


def take(call: Call, seat: str, actions: Sequence[Action]) -> None:
    """Take the actions as one step, and answer with the panel."""
    table = call.table
    begun, stopped = None, ""
    with table.step(seat) as step:
        try:
            begun = _take_each(table, step, seat, actions)
        except Refused as refusal:
            # Rolling back now would show a roll without keeping it.
            if not step.game.committed:
                raise
            stopped = call.refusal(refusal)
    if step.actions:
        table.actors.add(call.person.key)
        run_queues(table)
    message = call.panel(seat).message(step.events, page=call.page, begun=begun)
    if stopped and not call.request.aloud:
        message = replace(message, text=paragraphs(stopped, message.text))
    call.answer(message)


def _take_each(table: Table, step: Step, seat: str, actions: Sequence[Action]) -> Action | None:
    """Gives the action that lacked arguments, if one did."""
    for action in actions:
        options = _completions(table, seat, action)
        if exact := next((o.action for o in options if len(o.action.args) == len(action.args)), None):
            step.take(exact)
        elif step.actions and any(begins_with(done, action) for done in step.game.unasked):
            continue
        elif options:
            return action
        else:
            step.take(action)
    return None


def _completions(table: Table, seat: str, start: Action) -> list[Option]:
    return [option for option in table.options(seat) if begins_with(option.action, start)]


def _acting_seat(call: Call, verb: str) -> str:
    """Of several seats, the first for which the words mean something."""
    table, first = call.table, call.seat()
    table.require_started()
    able = [seat for seat in call.seats() if table.options(seat)]
    for seat in able if able != [first] else ():
        try:
            actions = table.presenter.parse(table.game.view(seat), verb, call.words)
        except Refused:
            continue
        if actions and _completions(table, seat, actions[0]):
            return seat
    return first


def _suggest(verb: str, last: bool, call: Call) -> Iterator[tuple[str, str]]:
    table, typed = call.table, len(call.words)
    for seat in call.seats():
        if offered := table.options(seat):
            decision = table.decision(seat) or Decision(seat, ASIDES, offered)
            view, menu = table.game.view(seat), Menu(decision, (), offered)
            options = _completions(table, seat, Action(verb, tuple(call.words)))
            for option in table.presenter.arrange(view, options):
                rest = option.action.args[typed:]
                if rest and (last or len(rest) == 1):
                    yield table.presenter.option_label(view, menu, option, call.say), " ".join(rest)
                elif rest:
                    yield rest[0], rest[0]
