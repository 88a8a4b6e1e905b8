"""The computer's advice, where the players have allowed it."""

from dataclasses import replace
from functools import partial

from bot.chat import Button, Guard, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.commands.proposals import propose
from bot.games.presenter import Menu
from bot.games.registry import PRESENTERS
from bot.narration.language import Say
from bot.narration.layout import lines
from bot.store.records import ProposalKind
from bot.tables.computer import Question, question_for, think
from bot.tables.consent import rivals
from bot.tables.levels import best_level, computer_for
from bot.tables.panel import fitted, warned
from bot.tables.series import in_tournament
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def bars_hints(table: Table) -> bool:
    """In a tournament's mission, a player's rivals are at other tables and cannot be asked for consent."""
    return table.seating.cooperative and in_tournament(table)


def hint(call: Call, table: Table) -> None:
    seat, say = call.seat(), call.say
    if bars_hints(table):
        raise Refused(
            phrase("There are no hints in a tournament's mission, since the entrants compete by score."),
            id="tournament-hint",
        )
    level = computer_for(table.presenter, best_level(table.presenter)).id
    if call.words:
        return propose(call, ProposalKind.HINTS, [call.choice(call.rest, ("on", "off"))])
    side = table.seating.side(seat)
    if not table.record.hints and any(rival.key != call.person.key for rival in rivals(table, side)):
        ask = call.button(phrase("Ask to allow hints"), "/hint on")
        return call.note(phrase("Hints are off in this game. They need every player's consent."), ask)
    decision = table.decision(seat)
    if decision is None:
        raise Refused(phrase("It is not your move, so there is nothing to hint at."), id="not-your-move")
    question = replace(question_for(table, decision, level), explain=True)
    back = call.button(phrase("Back to the game"), "/turn")
    guard = Guard(table.id, table.seating.index(seat), table.record.decision_numbers.get(seat, 0))
    return call.answer(call.outside(lambda: partial(_advice, question, guard, back, say)))


def _advice(question: Question, guard: Guard, back: Button, say: Say) -> Message:
    answer, decision = think(question), question.decision
    option = decision.option(answer.action)
    assert option
    menu = Menu(decision, (), decision.options)
    label = PRESENTERS[question.ruleset].option_label(question.view, menu, option, say)
    text = lines(
        say(phrase("I would play: {action}", action=label)), say(answer.reason) if answer.reason else ""
    )
    take = Button(warned(label, option), str(answer.action), guard, primary=True)
    return Message(text=text, buttons=(take,), navigation=(back,), secret=True, alert=fitted([text]))


COMMANDS = (
    Command(
        "hint",
        phrase("Ask the computer what it would do, in private"),
        Heading.PLAY,
        WithGame(hint),
        [Param("allow", phrase("Propose to allow or forbid hints"), choices=("on", "off"))],
    ),
)
