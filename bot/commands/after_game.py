"""After the last medal: the replay and the rematch."""

from functools import partial

import msgspec

from bot.chat import Message, Picture, ReplyKind
from bot.commands.call import Call
from bot.commands.command import Command, Heading, WithGame
from bot.commands.turn import turn
from bot.narration.language import Say
from bot.series.match import MATCH, MatchState
from bot.tables.opening import again, open_game
from bot.tables.seen_positions import has_private_moves
from bot.tables.series import begin_series, campaign_of, catch_up, open_campaign
from bot.tables.table import Table
from bot.tables.table_copy import TableCopy
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from renderers.replay import ReplaySheet

_MOST_FRAMES = 40


def replay(call: Call, table: Table) -> None:
    message = call.outside(lambda: partial(_replay, TableCopy.of(table), call.say))
    if table.over and call.seats() and table.id == call.here.game_id:
        call.post(message)
    else:
        call.answer(message)


def _replay(table: TableCopy, say: Say) -> Message:
    """Each turn's opening position was kept, so no old action runs again."""
    now = [] if has_private_moves(table) else [table.game]
    views = [game.view(None) for game in (*table.turn_starts(_MOST_FRAMES), *now)]
    pictures = filter(None, (table.presenter.map(view, (), say).picture for view in views))
    sheet = ReplaySheet(tuple((picture.kind, msgspec.Raw(picture.sheet)) for picture in pictures))
    title = say(phrase("Replay of {title}", title=table.title(say)))
    alt = say(phrase("The map, turn by turn. /log tells the same in words."))
    return Message(title=title, picture=Picture.of(sheet, alt))


def onward(call: Call, table: Table) -> None:
    """From a finished game's panel to the next game's, or to the end of the campaign."""
    if later := call.game_after(table):
        return turn(call, call.turn_to(later.id))
    if (campaign := campaign_of(table)) and campaign.over:
        return call.answer(campaign.news(table.id, call.say))
    return turn(call, table)


def can_be_played_again(table: Table) -> bool:
    """A player whose chat has gone on to another game would never see the new one."""
    homes = {table.record.homes[person.key] for person in table.seating.humans() if not person.is_forgotten}
    return homes <= {place.id for place in table.tx.places.showing(table.id)}


def rematch(call: Call, old: Table) -> None:
    call.seat()
    if not old.over or not old.started:
        raise Refused(
            phrase("A rematch follows a finished game. /turn shows where this one stands."), id="not-over"
        )
    catch_up(call.work, call.here)
    if not can_be_played_again(old):
        raise Refused(
            phrase("Another game has followed this one. /games lists yours, and /new opens one."),
            id="already-followed",
        )
    once_more = again(old).offered_by(call.person.key)
    if campaign := campaign_of(old):
        fresh = campaign.again()
        table = open_campaign(call.work, fresh, fresh.next_game(once_more).swapped())
    elif _makes_a_match(old):
        (table,) = begin_series(
            call.work, MATCH, MatchState(), call.tx.places.get(old.stored.place_id), [old]
        )
    else:
        table = open_game(call.work, once_more.swapped())
    table.record.host = call.person.key
    table.seating.note_acceptance(call.person.key)
    if call.turn_to(table.id).started:
        call.answer(call.panel().message())
    else:
        call.note(phrase("Waiting for players to /join."))


def _makes_a_match(first: Table) -> bool:
    record = first.record
    all_there = not any(p.is_forgotten for p in (*record.holders.values(), *record.owners.values()))
    played_out = record.ending is not None and not record.ending.closed
    return all_there and played_out and record.series is None and not first.seating.cooperative


COMMANDS = (
    Command(
        "onward",
        phrase("Go on"),
        Heading.PLAY,
        WithGame(onward),
        listed=False,
        looks_only=True,
        replies_with=ReplyKind.PANEL,
    ),
    Command("replay", phrase("Watch the game so far as an animation"), Heading.LOOK, WithGame(replay)),
    Command(
        "rematch",
        phrase("Play again with the sides swapped, scored as a match"),
        Heading.GAME,
        WithGame(rematch),
    ),
)
