"""Taking a turn, in either game."""

from msgspec.structs import replace

from bot.chat import ReplyKind
from bot.commands.actions import action_command, perform, take
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Heading, InMenu, Param, WithGame
from bot.games.presenter import Scene
from bot.narration.layout import lines
from bot.tables.panel import fitted
from bot.tables.seen_positions import own_view
from bot.tables.set_up_wait import GO_ON, WHY, set_up_buttons, setting_up
from bot.tables.table import Table
from bot.tables.waits import ping_again
from bot.tables.wording import waiting_line
from core.engine.decision import Action
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def turn(call: Call, table: Table) -> None:
    if call.person in setting_up(table):
        return call.note(WHY, *set_up_buttons(table, call.say))
    key = call.person.key
    if key in table.record.told and key not in table.record.waits:
        # He came when called, but a teammate had gone first.
        ping_again(table, key)
    return call.answer(call.panel().message(path=tuple(call.words), page=call.page))


def options(call: Call, table: Table) -> None:
    typed = list(dict.fromkeys(str(option.action) for seat in call.seats() for option in table.options(seat)))
    if call.person in setting_up(table):
        typed = [GO_ON]
    nothing = (
        waiting_line(table, call.say) if table.decisions else call.say(phrase("There is no move to make."))
    )
    awaited = call.person in setting_up(table) or any(map(table.decision, call.seats()))
    call.show(
        Scene(text=lines(*typed, "" if awaited else nothing), data={"options": typed}), secret=bool(typed)
    )


def end(call: Call, table: Table) -> None:
    """A player who can only begin his impulse may end it at once, as a plan with no orders would."""
    planning, ending = table.rules.planning, Action("end")
    owed = [decision for seat in call.seats() if (decision := table.decision(seat))]
    no_choice = [len(decision.options) for decision in owed] == [1] and not owed[0].option(ending)
    if planning and no_choice and (beginning := planning.follow(table.game.state, owed[0], ending)):
        return take(call, owed[0].seat, [beginning, ending])
    return perform(call, table, ending.verb)


def hand(call: Call, table: Table) -> None:
    scene = table.presenter.hand(own_view(table, call.person, call.seat()), call.say)
    call.show(scene, secret=True)
    alert = call.panel().numbers_alert() or fitted(scene.text.splitlines())
    call.messages[-1] = replace(call.messages[-1], alert=alert)


def pick(call: Call) -> None:
    panel = call.panel()
    slots, number = panel.numbered_options(), whole_number(call.rest)
    if not 1 <= number <= len(slots):
        raise Refused(phrase("No card has that number now. /turn shows what you can do."), id="no-such-card")
    take(call, panel.seat, [slots[number - 1].action])


COMMANDS = (
    Command(
        "turn",
        phrase("Open your panel at the present step"),
        Heading.PLAY,
        WithGame(turn),
        looks_only=True,
        replies_with=ReplyKind.PANEL,
        menu=InMenu.ALL,
    ),
    Command(
        "hand",
        phrase("See your cards or commands, in private"),
        Heading.PLAY,
        WithGame(hand),
        looks_only=True,
        replies_with=ReplyKind.HAND,
        menu=InMenu.PRIVATE,
    ),
    Command(
        "options",
        phrase("List every action that you may take now"),
        Heading.PLAY,
        WithGame(options),
        looks_only=True,
    ),
    action_command(
        "order",
        phrase("Give orders to units"),
        [Param("orders", phrase("The units to order, or a unit and what it should do"))],
    ),
    action_command(
        "move",
        phrase("Move a unit"),
        [Param("from", phrase("The unit, or where it stands")), Param("to", phrase("Where it goes"))],
    ),
    action_command(
        "choose",
        phrase("Answer the question that the game is asking"),
        [Param("answer", phrase("One of the answers on offer"))],
        secret=True,
    ),
    action_command("pass", phrase("Decline the rest of this step")),
    Command("end", phrase("End your turn or impulse"), Heading.PLAY, WithGame(end)),
    Command("pick", phrase("Choose a secret option by its number"), Heading.PLAY, pick, listed=False),
)
