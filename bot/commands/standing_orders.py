"""`/standing`: the answers that a player gives in advance, for all his seats on one side."""

from bot.chat import Button, Guard, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.games.presenter import Scene
from bot.narration.language import spellings
from bot.narration.layout import lines, paragraphs
from bot.tables.table import Table
from core.engine.names import find
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import StandingOrder

# An order, and the speaker's seats that have it.
Held = tuple[StandingOrder, list[str]]


def orders_held(call: Call) -> list[Held]:
    table, held = call.table, dict[str, Held]()
    side = table.seating.side(call.seat())
    for seat in table.seating.seats_of(call.person):
        if table.seating.side(seat) == side:
            for order in table.rules.standing_orders(table.game.state, seat):
                held.setdefault(order.name, (order, []))[1].append(seat)
    return list(held.values())


def standing(call: Call, table: Table) -> None:
    held = orders_held(call)
    if not held:
        raise Refused(
            phrase("Your seat is never asked out of turn, so it has no standing orders."),
            id="no-standing-orders",
        )
    if call.words:
        named = [(name, each) for each in held for name in (each[0].name, *spellings(each[0].title))]
        order, seats = find(call.words[0], named, phrase("standing order"))
        if len(call.words) == 1:
            return _ask(call, seats[0], order)
        choices = [(name, key) for key, title in order.choices.items() for name in (key, *spellings(title))]
        choice = find(" ".join(call.words[1:]), choices, phrase("choice"))
        table.require_not_over()
        for seat in seats:
            if not table.over and table.set_standing(seat, order.name, choice):
                table.actors.add(call.person.key)
    text = [
        call.say(phrase("{order}: {choice}", order=o.title, choice=o.choices[_current(call, seats[0], o)]))
        for o, seats in held
    ]
    intro = phrase("These answer for you, so that nobody waits. Only you see them.")
    buttons = [
        Button(call.say(order.title), f"/standing {order.name}", _guard(call, seats[0]))
        for order, seats in held
    ]
    title = call.say(phrase("Standing orders"))
    return call.show(
        Scene(title=title, text=paragraphs(call.say(intro), lines(*text)), buttons=buttons), secret=True
    )


def _current(call: Call, seat: str, order: StandingOrder) -> str:
    return call.table.record.standing.get(seat, {}).get(order.name, order.default)


def _guard(call: Call, seat: str) -> Guard:
    return Guard(call.table.id, call.table.seating.index(seat))


def _ask(call: Call, seat: str, order: StandingOrder) -> None:
    current, guard = _current(call, seat, order), _guard(call, seat)
    buttons = tuple(
        Button(("✓ " if key == current else "") + call.say(title), f"/standing {order.name} {key}", guard)
        for key, title in order.choices.items()
    )
    back = Button(call.say(phrase("◂ Back")), "/standing", guard)
    call.answer(Message(text=call.say(order.title), buttons=buttons, navigation=(back,), secret=True))


COMMANDS = (
    Command(
        "standing",
        phrase("Decide in advance what you do when it is not your turn"),
        Heading.PLAY,
        WithGame(standing),
        [Param("order", phrase("Which standing order")), Param("choice", phrase("What it should do"))],
        secret=True,
    ),
)
