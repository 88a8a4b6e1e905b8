"""A match is two games with the sides swapped, won on total points and then on tie-breaks (M-SET-6)."""

from bot.narration.language import Say
from bot.tables.table import Table
from bot.tables.wording import names
from core.engine.phrase import phrase


def match_line(table: Table, say: Say) -> str:
    """The match's result, if this game was its second leg and both were played out."""
    first = table.tx.games.lock(table.record.first_leg) if table.record.first_leg else None
    earlier, later = first and first.record.ending, table.record.ending
    if not (earlier and later and earlier.played_out and later.played_out):
        return ""
    one, other = table.seating.sides

    def total(side_now: str, side_before: str) -> tuple[int, ...]:
        return tuple(map(sum, zip(later.score[side_now], earlier.score[side_before], strict=True)))

    (best, winner), (worst, _) = sorted([(total(one, other), one), (total(other, one), other)], reverse=True)
    if best == worst:
        return say(phrase("The match is drawn, {points} all.", points=best[0]))
    winners = names(table.seating.holders(table.seating.of_side(winner)))
    if best[0] == worst[0]:
        return say(
            phrase("The match, {points} all, goes to {names} on losses.", points=best[0], names=winners)
        )
    return say(
        phrase("The match goes to {names}, {best} to {worst}.", names=winners, best=best[0], worst=worst[0])
    )
