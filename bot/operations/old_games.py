"""The operator's choice to keep finished games only for so many days."""

import asyncio
import logging
from functools import partial

from bot.store.database import Transaction
from bot.store.old_games import remove_some
from bot.transactions import Transactions

log = logging.getLogger(__name__)

_DAY = 24 * 3600


async def remove_old_games(transactions: Transactions, days: int) -> int:
    """Passes over all games in short transactions, between those of the chats. Gives how many it removed."""
    ended_before = transactions.clock() - days * _DAY

    def step(after: int, tx: Transaction) -> tuple[int | None, int]:
        return remove_some(tx.connection, after, ended_before)

    after: int | None = 0
    total = 0
    while after is not None:
        after, removed = await transactions.transact(partial(step, after))
        total += removed
    return total


async def remove_daily(transactions: Transactions, days: int | None) -> None:
    """Until cancelled."""
    while True:
        if days and (removed := await remove_old_games(transactions, days)):
            log.info("Removed %d games that ended over %d days ago", removed, days)
        await asyncio.sleep(_DAY)
