"""After the last medal: the replay, the rematch and the place's statistics."""

from functools import partial

import msgspec

from bot.chat import Message, Picture
from bot.commands.call import Call
from bot.commands.command import Command, Heading, WithGame
from bot.games.presenter import Scene
from bot.games.registry import PRESENTERS
from bot.narration.language import Say
from bot.narration.people import name_of
from bot.series.match import MATCH, MatchState
from bot.store.records import EndedBy
from bot.tables.opening import again, open_game
from bot.tables.series import begin_series, campaign_of, catch_up, open_campaign
from bot.tables.table import Table
from bot.tables.table_copy import TableCopy
from bot.tables.wording import lines, paragraphs
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused
from renderers.replay import ReplaySheet

_MOST_FRAMES = 40
_MOST_PLAYERS = 20


def replay(call: Call, table: Table) -> None:
    message = call.outside(lambda: partial(_replay, TableCopy.of(table), call.say))
    if table.over and call.seats() and table.id == call.here.game_id:
        call.post(message)
    else:
        call.answer(message)


def _replay(table: TableCopy, say: Say) -> Message:
    """Each turn's opening position was kept, so no old action runs again."""
    views = [game.view(None) for game in (*table.turn_starts(_MOST_FRAMES), table.game)]
    pictures = filter(None, (table.presenter.map(view, (), say).picture for view in views))
    sheet = ReplaySheet(tuple((picture.kind, msgspec.Raw(picture.sheet)) for picture in pictures))
    title = say(phrase("Replay of {title}", title=table.title(say)))
    alt = say(phrase("The map, turn by turn. /log tells the same in words."))
    return Message(title=title, picture=Picture.of(sheet, alt))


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
    played_out = record.ending is not None and record.ending.by not in (EndedBy.CLOSING, EndedBy.EXPIRY)
    return all_there and played_out and record.series is None and not first.seating.cooperative


def stats(call: Call) -> None:
    say, place_id = call.say, call.here.id
    if call.guard:
        # On Telegram the game's menu opens in private, and its button means the chat that he plays from.
        place_id = call.table.record.homes.get(call.person.key, place_id)
    played = call.tx.results.played(place_id, call.person)
    if not played:
        return call.note(phrase("No game has been finished here yet. Start one with /new."))
    totals = [
        counted("{game}: {n} game", "{game}: {n} games", each.games, game=PRESENTERS[each.ruleset].title)
        for each in played
    ]
    if marked := sum(each.marked for each in played):
        totals.append(
            counted(
                "{n} had a roll undone or was adjusted.", "{n} had a roll undone or were adjusted.", marked
            )
        )
    tallies = call.tx.results.tallies(place_id, call.person, _MOST_PLAYERS)
    standings = [
        phrase(
            "{name}: {won} won, {lost} lost, {drawn} drawn",
            name=name_of(each.player),
            won=each.won,
            lost=each.lost,
            drawn=each.drawn,
        )
        for each in tallies
    ]
    call.data["players"] = [
        {"name": each.player.name, "won": each.won, "lost": each.lost, "drawn": each.drawn}
        for each in tallies
    ]
    text = paragraphs(lines(*map(say, totals)), lines(*map(say, standings)))
    return call.show(Scene(title=say(phrase("Games finished here")), text=text))


COMMANDS = (
    Command("replay", phrase("Watch the game so far as an animation"), Heading.LOOK, WithGame(replay)),
    Command(
        "rematch",
        phrase("Play again with the sides swapped, scored as a match"),
        Heading.GAME,
        WithGame(rematch),
    ),
    Command("stats", phrase("See who has won and lost here"), Heading.GROUP, stats, looks_only=True),
)
