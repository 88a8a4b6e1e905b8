"""After a restore, each running game gets a new key: it may have ended since, and shown its old one."""

from bot.chat import Message
from bot.narration.layout import lines
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork
from bot.tables.wording import chance_line
from core.engine.phrase import phrase


def renew_keys(work: UnitOfWork) -> None:
    for game_id in work.tx.games.running():
        table = work.table(game_id)
        assert table
        if not table.record.seeded:
            _renew_key(work, table)
        work.put_away(table)


def _renew_key(work: UnitOfWork, table: Table) -> None:
    table.change_key(work.new_key(f"restored {table.id}"))
    news = phrase(
        "This game was brought back from a backup, and has a new chance key. /turn shows where it stands."
    )
    work.post(table, lambda say: Message(text=lines(say(news), chance_line(table, say))))
