"""Running the orders that players queued, for as long as nothing surprising happens."""

from bot.store.records import Queue
from bot.tables.table import Table
from core.engine.decision import Action, Decision
from core.engine.phrase import Phrase, phrase


def run_queues(table: Table) -> None:
    """One seat's plan can bring on another's turn, so go round until none moves."""
    while table.record.queues and any(_advance(table, decision) for decision in table.decisions):
        pass


def _advance(table: Table, decision: Decision) -> bool:
    planning, queue = table.rules.planning, table.record.queues.get(decision.seat)
    if planning is None or queue is None:
        return False
    planned = queue.orders[0] if queue.orders else None
    action = planning.follow(table.game.state, decision, planned)
    if action is None:
        return False
    if surprise := planning.surprise(table.events(table.history(queue.since), decision.seat)):
        return _stop(table, decision.seat, surprise)
    if decision.option(action) is None:
        return _stop(
            table, decision.seat, table.rules.explain(table.game.state, decision.seat, action).reason
        )
    _take(table, decision.seat, queue, action)
    return True


def _take(table: Table, seat: str, queue: Queue, action: Action) -> None:
    with table.step(seat) as step:
        step.take(action)
        step.game.committed = True
    if queue.orders[:1] == [action]:
        del queue.orders[0]
    # A plan is for one turn of its seat: what did not fit in that is dropped, and said so.
    if table.decision(seat) is None or action.verb == "end":
        if queue.orders and not table.over:
            _stop(table, seat, phrase("there were too few commands"))
        table.record.queues.pop(seat, None)


def _stop(table: Table, seat: str, why: Phrase) -> bool:
    del table.record.queues[seat]
    why = table.presenter.as_shown(why, table.game.view(None))
    table.note(phrase("{seat}: the queued orders stopped ({why}).", seat=table.seating.title(seat), why=why))
    return False
