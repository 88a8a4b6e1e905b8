"""A match is two games with the sides swapped, won on total points and then on tie-breaks (M-SET-6)."""

from collections.abc import Sequence

from msgspec import Struct

from bot.narration.language import Say
from bot.narration.people import names
from bot.series.kind import Ended, GameResult, Progress, SeriesKind
from core.engine.phrase import phrase


class MatchState(Struct):
    """The results of its games tell all."""


class Match(SeriesKind[MatchState]):
    name = "match"
    state_type = MatchState

    def advance(
        self, state: MatchState, results: Sequence[GameResult], ended: Ended | None, now: float
    ) -> Progress:
        if ended is None:
            return Progress()
        if len(results) == 1 and _played_out(ended.result):
            return Progress([ended.again.swapped()])
        return Progress(over=True)

    def standing(self, state: MatchState, results: Sequence[GameResult], say: Say) -> str:
        if len(results) != 2 or not all(map(_played_out, results)):
            return ""
        earlier, later = ({seat.side: seat for seat in result} for result in results)
        one, other = later

        def total(side_now: str, side_before: str) -> tuple[int, int]:
            now, before = later[side_now], earlier[side_before]
            return now.points + before.points, now.tie_break + before.tie_break

        (worst, _), (best, side) = sorted([(total(one, other), one), (total(other, one), other)])
        if best == worst:
            return say(phrase("The match is drawn, {points} all.", points=best[0]))
        winners = names({seat.person: seat.player for seat in results[1] if seat.side == side}.values())
        if best[0] == worst[0]:
            return say(
                phrase("The match, {points} all, goes to {names} on losses.", points=best[0], names=winners)
            )
        return say(
            phrase(
                "The match goes to {names}, {best} to {worst}.", names=winners, best=best[0], worst=worst[0]
            )
        )


def _played_out(result: GameResult) -> bool:
    return result[0].outcome is not None


MATCH = Match()
