"""What a stored game shows, as data without wording. The release's code and today's both run this."""

import re

import msgspec
from sqlalchemy import select

from bot.narration.language import Say
from bot.store.schema import games


def game_ids(chat):
    return chat.database.run(lambda tx: tx.connection.scalars(select(games.c.id).order_by(games.c.id)).all())


def shown(work, game_id):
    table, log = work.table(game_id), work.tx.log
    facts = {
        "title": table.record.title,
        "ending": table.record.ending,
        "holders": {seat: person.key for seat, person in table.record.holders.items()},
        "export": [
            (row.number, row.turn, row.undone, row.entry.seat, row.entry.actions, [d.result for d in draws])
            for row, draws in log.whole(game_id)
        ],
    }
    if table.started:
        game, presenter = table.game, table.presenter
        seats = [seat.name for seat in table.record.seats]
        turn_starts = [table.game_at(log.checkpoint(game_id, n)) for n in log.turn_starts(game_id)]
        facts |= {
            "position": presenter.summary(game.view(None)),
            "state": game.state,
            "decisions": [(decision.seat, decision.kind) for decision in table.decisions],
            "hands": {seat: presenter.hand(game.view(seat), Say()).data for seat in seats},
            "log": [table.events(log.of_turn(game_id, turn), None) for turn in range(1, game.turn + 1)],
            "events known": {seat: len(table.events(table.history(), seat)) for seat in seats},
            "replay": [presenter.summary(each.view(None)) for each in turn_starts],
        }
    return msgspec.json.decode(msgspec.json.encode(facts))


def names_and_numbers(line):
    return re.findall(r"north|south|east|west|\d+", line)
