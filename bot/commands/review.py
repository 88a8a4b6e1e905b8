"""`/review`: how a finished game turned."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, partial

from bot.chat import Button, Guard, Message
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Heading, Param, WithGame
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from bot.narration.people import names
from bot.store.log import LogRow
from bot.tables.computer import seed_for
from bot.tables.table import Table
from bot.tables.table_copy import TableCopy
from bot.tables.wording import ending_line
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.review import PastGame, PastTurn

_REVIEW = "/review"
_TEXT = "text"


def review(call: Call, table: Table) -> None:
    show_review(call, table, call.rest, _REVIEW, Guard(table.id))


def show_review(call: Call, table: Table, part: str, command: str, guard: Guard | None) -> None:
    """`command` and `guard` are how its buttons ask for another part."""
    if table.rules.reviewer is None:
        raise Refused(
            phrase("{game} has no review. /replay and /log show how it went.", game=table.presenter.title),
            id="no-review",
        )
    if not table.over:
        raise Refused(
            phrase("A review gives advice and shows cards, so it waits until the game is over."),
            id="not-over",
        )
    if not table.started:
        raise Refused(phrase("That game ended too soon: it has no whole turn to review."), id="too-short")
    wanted = part and (_TEXT if part.casefold() == _TEXT else whole_number(part))
    scene = call.outside(lambda: partial(_scene, TableCopy.of(table), wanted, call.say))
    back = (Button(call.say(phrase("Review")), command, guard),) if part else ()
    buttons = (Button(each.label, each.command.replace(_REVIEW, command), guard) for each in scene.buttons)
    title = call.say(phrase("Review of {title}", title=table.title(call.say)))
    call.answer(
        Message(title=title, text=scene.text, picture=scene.picture, buttons=tuple(buttons), navigation=back)
    )
    call.data.update(scene.data)


def _scene(table: TableCopy, wanted: int | str, say: Say) -> Scene:
    reviewer, pages, game = table.rules.reviewer, table.presenter.reviews, _past_game(table)
    assert reviewer and pages
    if isinstance(wanted, int):
        return pages.turn(reviewer.turn(game, wanted), say)
    if wanted == _TEXT:
        return pages.in_words(reviewer.whole(game), say)
    sides = {side: _side_and_players(table, side, say) for side in table.seating.sides}
    scene = pages.overview(reviewer.whole(game), sides, say)
    return replace(scene, text=paragraphs(ending_line(table, say), scene.text))


def _past_game(table: TableCopy) -> PastGame:
    rows: dict[int, list[LogRow]] = defaultdict(list)
    for row in table.history():
        rows[row.turn].append(row)
    starts = table.log.turn_starts()
    turns = {
        number: PastTurn(
            [(row.entry.seat, action) for row in own if row.entry.seat for action in row.entry.actions],
            table.events(own, None),
        )
        for number, own in rows.items()
        if number in starts
    }
    start_of = cache(lambda turn: table.game_from(starts[turn]))
    return PastGame(turns, start_of, table.game, partial(seed_for, table))


def _side_and_players(table: Table, side: str, say: Say) -> str:
    name, players = table.presenter.side_name(side), names(table.seating.holders(table.seating.of_side(side)))
    return say(phrase("{side} ({names})", side=name, names=players) if players else name)


COMMANDS = (
    Command(
        "review",
        phrase("See how a finished game turned, and what the expert would have done"),
        Heading.LOOK,
        WithGame(review),
        [Param("turn", phrase("A turn's number, or text for the plot in words"))],
    ),
)
