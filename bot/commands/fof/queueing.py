"""`/queue`: giving orders now, for a turn that has not come yet."""

from bot.chat import Button, Guard, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.games.fof.catches import named_catches, warnings
from bot.games.presenter import Menu
from bot.narration.layout import lines, paragraphs
from bot.store.records import Queue
from bot.tables.menus import level_at, paged
from bot.tables.panel import begins_with
from bot.tables.table import Table
from core.engine.decision import Action, Decision, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.previews import OrderPreview
from core.fof.view import View

MAX_QUEUED = 12


def queue(call: Call, table: Table) -> None:
    table.require_not_over()
    call.seat()
    foreseen = _foreseen(call, table)
    first, *rest = call.words or ["at"]
    if first.lower() == "clear":
        table.record.queues.pop(foreseen.seat, None)
    elif first.lower() != "at":
        _add(table, foreseen, first.lstrip("/").lower(), rest)
    _show(call, table, foreseen, tuple(rest) if first.lower() == "at" else ())


def _foreseen(call: Call, table: Table) -> Decision:
    planning = table.rules.planning
    for seat in call.seats():
        if planning and not table.decision(seat) and planning.may_plan(table.game.state, seat):
            return planning.foresee(table.game.state, seat)
    raise Refused(
        phrase("Only a platoon leader whose impulse has not come yet can queue orders. Try /turn."),
        id="cannot-queue",
    )


def _add(table: Table, foreseen: Decision, verb: str, words: list[str]) -> None:
    record, seat = table.record, foreseen.seat
    typed = table.presenter.parse(table.game.view(seat), verb, words)[0]
    fitting = [option.action for option in foreseen.options if begins_with(option.action, typed)]
    action = min(fitting, key=lambda each: len(each.args), default=None)
    if action is None or (len(fitting) > 1 and len(action.args) != len(typed.args)):
        raise Refused(
            phrase("That is not an order that you could give as things stand. /queue offers those."),
            id="illegal-order",
        )
    plan = record.queues.setdefault(seat, Queue([], record.entries))
    if action in plan.orders:
        raise Refused(phrase("That order is already queued."), id="already-queued")
    if len(plan.orders) == MAX_QUEUED:
        raise Refused(phrase("The queue is full. /queue clear empties it."), id="queue-full")
    plan.orders.append(action)


def _show(call: Call, table: Table, foreseen: Decision, path: tuple[str, ...]) -> None:
    presenter, say, seat = table.presenter, call.say, foreseen.seat
    view, guard = table.game.view(seat), Guard(table.id, table.seating.index(seat))
    queued = plan.orders if (plan := table.record.queues.get(seat)) else []

    def button(label: str, words: str, to: Guard = guard) -> Button:
        command = f"/queue {words}".strip()
        return Button(label, command, to, typed=f"{command} seat={table.record.seats[to.seat or 0].name}")

    options = [option for option in foreseen.options if option.action not in queued]
    buttons, navigation, catches = [], [], []
    if options:
        level = level_at(presenter.arrange(view, options), path)
        menu = Menu(foreseen, level.path, level.options)
        catches = warnings(view, menu, say)
        buttons = [
            button(presenter.option_label(view, menu, entry, say), str(entry.action)[1:])
            if isinstance(entry, Option)
            else button(presenter.branch_label(view, menu, entry, say), " ".join(("at", *entry)))
            for entry in level.entries
        ]
        if level.back is not None:
            navigation.append(button(say(phrase("◂ Back")), " ".join(("at", *level.back))))
    shown, next_page = paged(
        buttons, call.page, " ".join(("/queue at", *path)), say, guard, call.request.page_size
    )
    if queued:
        navigation.append(button(say(phrase("Clear")), "clear"))
    listed = [f"{number}. {_label(call, view, foreseen, action)}" for number, action in enumerate(queued, 1)]
    how = phrase(
        "These run when your impulse comes, and the commands left are saved. They stop, and you are asked, "
        "after a new contact or a hit, or when one can no longer be given."
    )
    call.answer(
        Message(
            title=say(phrase("{seat}: queued orders", seat=table.seating.title(seat))),
            text=paragraphs(
                lines(*listed) or say(phrase("Nothing is queued yet.")), lines(*catches), say(how)
            ),
            picture=presenter.map(view, (), say).picture,
            buttons=tuple(shown),
            navigation=(*navigation, *next_page, call.button(phrase("Done"), "/turn")),
            secret=not call.request.aloud,
        )
    )


def _label(call: Call, view: View, foreseen: Decision, action: Action) -> str:
    option, whole = foreseen.option(action), Menu(foreseen, (), foreseen.options)
    if option is None:
        return str(action)
    label = call.table.presenter.option_label(view, whole, option, call.say)
    catches = (
        named_catches(view, option.preview, call.say) if isinstance(option.preview, OrderPreview) else ""
    )
    return f"{label} {catches}".strip()


COMMANDS = (
    Command(
        "queue",
        phrase("Queue your platoon's orders, to run when its impulse comes"),
        Heading.OWN_GAME,
        WithGame(queue),
        [Param("order", phrase("An order as you would type it, such as move 1/1 2.1; or clear"))],
        game="fof",
    ),
)
