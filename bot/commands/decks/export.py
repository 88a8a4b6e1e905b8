"""`/export`: a finished game's record, for anyone to check."""

from functools import partial

from bot.chat import File, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading
from bot.narration.language import Say
from bot.narration.layout import lines
from bot.tables.table_copy import TableCopy
from core.cards.record import GameEntry, game_record, sealed
from core.engine.chance import fingerprint
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def export(call: Call) -> None:
    table, say = call.find_table(), call.say
    if table is None:
        raise Refused(
            phrase("There is no game here to export. A deck's record comes with /deck reset."), id="no-game"
        )
    if not table.over:
        raise Refused(
            phrase(
                "The record shows every hidden card, so it waits until the game is over. /log shows the rest."
            ),
            id="not-over",
        )
    data, seal = call.outside(lambda: partial(_sealed_record, TableCopy.of(table)))
    key, ruleset = table.stored.key, table.rules.name
    text = lines(
        say(phrase("The record of this game, with every die and card.")),
        say(phrase("Hash of the chance key: {hash}", hash=fingerprint(key))),
        say(phrase("Seal of the record: {seal}", seal=seal)),
        say(phrase("Anyone can check this file with: fieldpost verify FILE")),
    )
    call.post(Message(title=table.title(say), text=text, file=File(f"{ruleset}-game-{table.id}.json", data)))
    call.data.update(key=key.hex(), hash=fingerprint(key), seal=seal)


def _sealed_record(table: TableCopy) -> tuple[bytes, str]:
    entries = [
        GameEntry(
            turn=row.turn,
            seat=row.entry.seat,
            actions=row.entry.actions,
            note=str(row.entry.note or ""),
            undone=row.undone,
            draws=draws,
        )
        for row, draws in table.log.whole()
    ]
    stored, title = table.stored, table.title(Say())
    return sealed(
        game_record(
            stored.ruleset,
            title,
            stored.key,
            stored.counter,
            entries,
            seeded=table.record.seeded,
            earlier_keys=table.record.earlier_keys,
        )
    )


COMMANDS = (
    Command(
        "export", phrase("Get a finished game's record, to check its dice and cards"), Heading.DECKS, export
    ),
)
