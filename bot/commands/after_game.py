"""After the last medal: the replay, the rematch and the place's statistics."""

from collections import Counter, defaultdict

import msgspec

from bot.chat import Guard, Message, Person, Picture
from bot.commands.call import Call
from bot.commands.command import Command, Heading
from bot.games.presenter import Scene
from bot.games.registry import PRESENTERS
from bot.store.records import TableRecord
from bot.tables.opening import open_table, sit
from bot.tables.seating import Seating
from bot.tables.wording import lines, name_of, paragraphs
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused
from renderers.replay import ReplaySheet

_MOST_FRAMES = 40
_MOST_PLAYERS = 20


def replay(call: Call) -> None:
    """Each turn's opening position was kept, so no old action runs again."""
    table, say = call.table(), call.say
    now = table.game.view(None)
    starts = call.tx.log.turn_starts(table.id)
    starts = starts[:: -(-len(starts) // _MOST_FRAMES) or 1]
    snapshots = filter(None, (call.tx.log.checkpoint(table.id, number) for number in starts))
    views = [*(table.game_at(snapshot).view(None) for snapshot in snapshots), now]
    pictures = filter(None, (table.presenter.map(view, (), say).picture for view in views))
    sheet = ReplaySheet(tuple((picture.kind, msgspec.Raw(picture.sheet)) for picture in pictures))
    title = say(phrase("Replay of {title}", title=table.title(say)))
    alt = say(phrase("The map, turn by turn. /log tells the same in words."))
    message = Message(title=title, picture=Picture.of(sheet, alt))
    if table.over and call.seats() and table.id == call.here.game_id:
        call.post(message)
    else:
        call.answer(message)


def rematch(call: Call) -> None:
    old = call.table()
    call.seat()
    if not old.over or not old.started:
        raise Refused(phrase("A rematch follows a finished game. /turn shows where this one stands."))
    places = sorted(call.tx.places.showing(old.id), key=lambda place: place.id != old.stored.place_id)
    players = {seat: person for seat, person in old.record.holders.items() if not person.is_forgotten}
    homes = {old.record.homes[person.key] for person in players.values() if not person.is_computer}
    # A player whose chat has gone on to another game would never see this one.
    if old.record.rematch or not homes <= {place.id for place in places}:
        raise Refused(phrase("Another game has followed this one. /games lists yours, and /new opens one."))
    call.work.put_away(old)
    table = open_table(
        call.work, places[0], call.person, old.presenter, old.scenario, dict(old.record.choices)
    )
    for place in places[1:]:
        place.game_id = table.id
        call.tx.places.save(place)
    here = call.here = call.tx.places.get(call.here.id)
    call.guard = Guard(table.id)
    record, sides = table.record, old.seating.sides
    record.turn_limit_hours, record.hints = old.record.turn_limit_hours, old.record.hints
    if len(sides) == 2 and old.record.first_leg is None and players == old.record.holders:
        record.first_leg = old.id
    swapped = {
        before: after
        for side, other in zip(sides, reversed(sides), strict=True)
        for before, after in zip(old.seating.of_side(side), table.seating.of_side(other), strict=True)
    }
    for seat, person in players.items():
        sit(table, swapped[seat], person, old.record.homes.get(person.key, here.id))
    if table.seating.every_side_manned:
        table.start()
    old.record.rematch = table.id
    call.tx.games.save(old.stored, call.now)
    if table.started:
        call.answer(call.panel().message())
    else:
        call.note(phrase("Waiting for players to /join."))


def stats(call: Call) -> None:
    say, place_id = call.say, call.here.id
    if call.guard:
        # On Telegram the game's menu opens in private, and its button means the chat that he plays from.
        place_id = call.table().record.homes.get(call.person.key, place_id)
    finished = _finished_in(call, place_id)
    played = [(ruleset, record) for ruleset, record in finished if record.ending and record.ending.played_out]
    if not played:
        return call.note(phrase("No game has been finished here yet. Start one with /new."))
    totals = [
        say(counted("{game}: {n} game", "{game}: {n} games", count, game=PRESENTERS[ruleset].title))
        for ruleset, count in Counter(ruleset for ruleset, _ in played).items()
    ]
    if marked := sum(record.marked for _, record in played):
        totals.append(
            say(
                counted(
                    "{n} had a roll undone or was adjusted.",
                    "{n} had a roll undone or were adjusted.",
                    marked,
                )
            )
        )
    results, people = _results([record for _, record in played])
    ranked = sorted(results, key=lambda key: (-results[key]["won"], results[key]["lost"]))[:_MOST_PLAYERS]
    standings = [
        say(
            phrase(
                "{name}: {won} won, {lost} lost, {drawn} drawn",
                name=name_of(people[key]),
                **{outcome: results[key][outcome] for outcome in ("won", "lost", "drawn")},
            )
        )
        for key in ranked
    ]
    return call.show(
        Scene(title=say(phrase("Games finished here")), text=paragraphs(lines(*totals), lines(*standings)))
    )


def _finished_in(call: Call, place_id: int) -> list[tuple[str, TableRecord]]:
    """The games that the place opened, and those that the speaker played from it through a link."""
    linked = [
        (game.ruleset, game.record)
        for game in call.tx.games.of_person(call.person.key, finished_too=True)
        if game.place_id != place_id and game.record.homes.get(call.person.key) == place_id
    ]
    return [*call.tx.games.finished_in(place_id), *linked]


def _results(records: list[TableRecord]) -> tuple[dict[str, Counter[str]], dict[str, Person]]:
    """A person who played both sides of a game neither won nor lost it."""
    results: dict[str, Counter[str]] = defaultdict(Counter)
    people = {}
    for record in records:
        assert record.ending
        seating, winner = Seating(record), record.ending.winner
        for person in seating.holders(record.holders):
            sides = {seating.side(seat) for seat in seating.seats_of(person)}
            if len(sides) == 1 and not person.is_forgotten:
                people[person.key] = person
                results[person.key]["drawn" if winner is None else "won" if winner in sides else "lost"] += 1
    return results, people


COMMANDS = (
    Command("replay", phrase("Watch the game so far as an animation"), Heading.LOOK, replay),
    Command("rematch", phrase("Play again with the sides swapped, scored as a match"), Heading.GAME, rematch),
    Command("stats", phrase("See who has won and lost here"), Heading.GROUP, stats, looks_only=True),
)
