"""A game that a job can read outside the transaction, in another process."""

from functools import cached_property
from typing import Any, cast

from bot.store.database import Transaction
from bot.store.games import StoredGame
from bot.store.log import LogCopy, LogRow
from bot.store.snapshots import restored
from bot.tables.table import Table, decoder
from core.engine.game import Game


class TableCopy(Table):
    """It has no transaction, so it can only be read. Like a table, it holds every secret."""

    def __init__(self, stored: StoredGame, scenario: bytes, log: LogCopy) -> None:
        super().__init__(cast(Transaction, None), stored)
        self._scenario = scenario
        self.log = log

    @classmethod
    def of(cls, table: Table) -> "TableCopy":
        """Quick even for a long game: the log is unpacked only when it is read."""
        return cls(table.stored, table.tx.games.scenario(table.id), table.tx.log.copy(table.id))

    def __reduce__(self) -> tuple[Any, ...]:
        return TableCopy, (self.stored, self._scenario, self.log)

    @cached_property
    def scenario(self) -> Any:
        return decoder(self.rules.scenario_type).decode(self._scenario)

    def history(self, after: int = 0) -> list[LogRow]:
        return [row for row, _ in self.log.whole() if row.number > after and not row.undone]

    def turn_starts(self, most: int | None = None) -> list[Game[Any, Any]]:
        """The position with which each turn began. Of more than `most`, every second or third is given."""
        starts = list(self.log.turn_starts().values())
        step = -(-len(starts) // most) if most and starts else 1
        return [self.game_from(changes) for changes in starts[::step]]

    def game_from(self, checkpoint: bytes) -> Game[Any, Any]:
        return self.game_at(restored(self.stored.baseline, checkpoint))
