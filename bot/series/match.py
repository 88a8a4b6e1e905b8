"""A match is two games with the sides swapped, won on total points and then on tie-breaks (M-SET-6)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import Struct

from bot.narration.people import names
from bot.series.kind import Ended, Finished, Progress, SeriesKind, Summary
from bot.series.scoring import MatchScore, score_match
from bot.store.results import Outcome
from core.engine.phrase import Phrase, phrase


class MatchState(Struct, omit_defaults=True):
    # The players agreed to both games in advance. A rematch is only one player's idea.
    agreed: bool = False
    # Both games were opened at once.
    together: bool = False
    # For while it has no result to take it from.
    title: str = ""


class Match(SeriesKind[MatchState]):
    name = "match"
    state_type = MatchState

    def advance(self, state: MatchState, finished: Finished, ended: Ended | None, now: float) -> Progress:
        if ended is None:
            return Progress()
        if len(finished.games) == 2 or ended.ending.closed:
            return Progress(over=True)
        if state.together:
            return Progress()
        if any(seat.person is None for seat in ended.result):
            # A player has asked to be forgotten, and nobody else can inherit his half of the match.
            return Progress(over=True)
        second = ended.again.swapped()
        return Progress([second if state.agreed else second.offered_by("")])

    def claims_the_place(self, state: MatchState, game_id: int, games: Sequence[int]) -> bool:
        return not state.together and game_id == min(games)

    def match_of(self, state: MatchState, game_id: int, games: Sequence[int]) -> Sequence[int]:
        return games

    def summary(self, state: MatchState, finished: Finished, *, over: bool) -> Summary:
        results = finished.results()
        score = score_match(results)
        winner = score.winner.players[0].name if score and score.winner else None
        if over and len(results) == 1 and any(seat.person is None for seat in results[0]):
            winner = next((seat.name for seat in results[0] if seat.outcome == Outcome.WON), None) or None
        name = results[0][0].title if results else state.title
        return replace(super().summary(state, finished, over=over), name=name, winner=winner)


def carried(score: MatchScore) -> Iterator[Phrase]:
    """The first game's score, and what it takes to win the match."""
    first, second = score.teams
    leaders, others = names(first.players), names(second.players)
    yield phrase(
        "The match so far: {leaders} {best}, {others} {worst}.",
        leaders=leaders,
        best=first.points,
        others=others,
        worst=second.points,
    )
    margin = first.points - second.points + 1
    if second.conceded:
        yield phrase(
            "Having given up a game, {names} can at best draw it, by scoring {n} more in this one.",
            names=others,
            n=margin,
        )
    elif first.conceded:
        yield phrase("Having given up a game, {names} can at best draw it, by staying ahead.", names=leaders)
    else:
        yield phrase(
            "To overtake, {names} must score {n} more in this game; losses decide a tie.",
            names=others,
            n=margin,
        )


def verdict(score: MatchScore) -> Phrase:
    first, second = score.teams
    best, worst, leaders = first.points, second.points, names(first.players)
    if score.winner is None and best == worst:
        return phrase("The match is drawn, {points} all.", points=best)
    if score.winner is None:
        return phrase(
            "The match is drawn: it stands {best} to {worst} for {names}, but whoever gives up a game "
            "cannot win it.",
            names=leaders,
            best=best,
            worst=worst,
        )
    if best > worst:
        return phrase("The match goes to {names}, {best} to {worst}.", names=leaders, best=best, worst=worst)
    if second.conceded:
        return phrase(
            "The match, {points} all, goes to {names}, since the other side gave up a game.",
            points=best,
            names=leaders,
        )
    return phrase("The match, {points} all, goes to {names} on losses.", points=best, names=leaders)


MATCH = Match()
