"""Looking at a game: players see what their seat knows, and spectators what everyone does."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.chat import Picture
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Heading, InMenu, Param, WithGame
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.narration.layout import lines, paragraphs
from bot.tables.menus import paged
from bot.tables.seen_positions import as_he_sits, game_seen_by
from bot.tables.table import Table
from bot.tables.wording import chance_line, ending_line, ending_under_a_scene, seat_lines, waiting_line
from core.engine.phrase import phrase
from core.engine.refusal import Refused

_LOG_LINES = 25


def _onlooker_view(call: Call) -> object:
    """Typed in a group, the map is for everyone there."""
    table = call.table
    return call.view() if call.here.record.private or table.seating.cooperative else call.public_view()


def show_map(call: Call, table: Table) -> None:
    if not table.started:
        return briefing(call, table)
    view, secret = _onlooker_view(call), call.here.record.private or call.sees_private_moves
    if call.rest.lower() in ("text", call.say(phrase("text"))):
        return call.show(Scene(text=table.presenter.map_text(view, call.say)), secret=secret)
    text = call.button(phrase("As text"), "/map text")
    return call.show(table.presenter.map(view, call.words, call.say), secret=secret, navigation=[text])


def sight(call: Call, table: Table) -> None:
    view = call.view() if call.here.record.private and not table.seating.cooperative else call.public_view()
    call.show(table.presenter.sight(view, call.words, call.say), secret=call.sees_private_moves)


def briefing(call: Call, table: Table) -> None:
    call.show(table.presenter.briefing(table.scenario, table.record.choices, call.say))


def state_line(table: Table, call: Call) -> str:
    if table.over:
        return ending_line(table, call.say)
    return (
        waiting_line(table, call.say) if table.started else call.say(phrase("Waiting for players to /join."))
    )


def status(call: Call, table: Table) -> None:
    say = call.say
    position = table.presenter.status(call.public_view(), say) if table.started else ""
    state = ending_under_a_scene(table, say) if table.over else state_line(table, call)
    text = paragraphs(position, seat_lines(table, say), state, chance_line(table, say))
    call.show(Scene(title=table.title(say), text=text), secret=call.sees_private_moves)


def log(call: Call, table: Table) -> None:
    say = call.say
    seat, latest = None if call.request.aloud else call.viewer(), table.game.turn
    turn = whole_number(call.rest) if call.words else latest
    if not 1 <= turn <= latest:
        raise Refused(phrase("The game has turns 1 to {latest}.", latest=latest), id="no-such-turn")
    if not call.words and turn > 1 and not table.tx.log.of_turn(table.id, turn):
        turn -= 1
    entries = list(_told(table, turn, seat, say))
    shown, next_page = paged(
        entries, call.page, f"/log {turn}", say, call.button(phrase("Log"), "").guard, _LOG_LINES
    )
    earlier = [call.button(phrase("◂ Earlier"), f"/log {turn - 1}")] if turn > 1 else []
    later = [call.button(phrase("Later ▸"), f"/log {turn + 1}")] if turn < latest else []
    scene = Scene(
        title=say(phrase("Log of turn {turn}", turn=turn)),
        text=lines(*shown) or say(phrase("Nothing has happened yet.")),
        picture=_map_after(call, table, turn, seat) if call.request.on_page else None,
    )
    secret = seat is not None and not table.seating.cooperative
    call.show(scene, secret=secret, navigation=[*earlier, *next_page, *later])


def _map_after(call: Call, table: Table, turn: int, seat: str | None) -> Picture | None:
    """Each turn's opening position was kept, so no old action runs again."""
    log = table.tx.log
    starts = {row.number for row in log.of_turn(table.id, turn + 1)}.intersection(log.turn_starts(table.id))
    snapshot = log.checkpoint(table.id, min(starts)) if starts else None
    game = table.game_at(snapshot) if snapshot else game_seen_by(table, seat)
    return table.presenter.map(as_he_sits(table, call.person, game.view(seat)), (), call.say).picture


def _told(table: Table, turn: int, seat: str | None, say: Say) -> Iterator[str]:
    """An action is filed under the turn in which it was taken, but may run on into the next."""
    view = table.game.view(seat)
    for filed in (turn - 1, turn):
        ran_on = False
        for note, rows in groupby(table.tx.log.of_turn(table.id, filed), lambda row: row.entry.note):
            events = []
            for event in table.events(list(rows), seat):
                ran_on |= (event.turn_opened or filed) > filed
                if filed + ran_on == turn:
                    events.append(event)
            if events:
                yield from table.presenter.narrate(events, view, say)
            elif note and filed == turn:
                yield say(note)


def since(call: Call, table: Table) -> None:
    after = table.record.seen.get(call.person.key, 0 if call.seats() else table.record.report_from)
    rows = table.history(after)
    scene = table.presenter.turn_report(
        game_seen_by(table, None).view(None), table.events(rows, None), call.say
    )
    notes = lines(*(call.say(row.entry.note) for row in rows if row.entry.note))
    text = paragraphs(scene.text, notes, state_line(table, call))
    call.show(replace(scene, title=call.say(phrase("Since your last turn")), text=text))


COMMANDS = (
    Command(
        "map",
        phrase("See the map, a close-up, or the map as text"),
        Heading.LOOK,
        WithGame(show_map),
        [Param("part", phrase("text, or a place to look at closely"))],
        looks_only=True,
        menu=InMenu.ALL,
    ),
    Command(
        "status",
        phrase("See the score, the seats and who is awaited"),
        Heading.LOOK,
        WithGame(status),
        looks_only=True,
    ),
    Command(
        "log",
        phrase("Read what happened, turn by turn"),
        Heading.LOOK,
        WithGame(log),
        [Param("turn", phrase("The number of a turn"))],
        looks_only=True,
    ),
    Command(
        "since",
        phrase("Catch up on what happened since your last turn"),
        Heading.LOOK,
        WithGame(since),
        looks_only=True,
    ),
    Command(
        "briefing",
        phrase("Read the scenario and its special rules"),
        Heading.LOOK,
        WithGame(briefing),
        looks_only=True,
    ),
    Command(
        "los",
        phrase("Check the line of sight between two places"),
        Heading.LOOK,
        WithGame(sight),
        [Param("from", phrase("Where to look from")), Param("to", phrase("What to look at"))],
        looks_only=True,
    ),
)
