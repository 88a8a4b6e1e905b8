"""What a game's own messages say of its series."""

from bot.chat import Button
from bot.narration.language import Say
from bot.series.kind import Finished
from bot.series.match import carried, verdict
from bot.series.registry import kind_and_state
from bot.series.scoring import MatchScore, score_match
from bot.store.series import StoredSeries
from bot.tables.table import Table


def series_line(table: Table, say: Say) -> str:
    """What a finished game has decided: a match, or whatever its series makes of it."""
    if table.record.series is None:
        return ""
    series = table.tx.series.get(table.record.series)
    kind, state = kind_and_state(series)
    games = _in_order(series, table)
    finished = Finished(games[: games.index(table.id) + 1], table.tx.results.of_games)
    if ruling := kind.ruling(state, finished, say):
        return ruling
    score = _match_score(table)
    return say(verdict(score)) if score and score.finished else ""


def overview_button(table: Table, say: Say) -> Button | None:
    if table.record.series is None:
        return None
    kind, state = kind_and_state(table.tx.series.get(table.record.series))
    return kind.overview_button(state, say)


def carried_line(table: Table, say: Say) -> str:
    """For a running game of a match whose other game is over."""
    score = _match_score(table)
    return " ".join(map(say, carried(score))) if score else ""


def series_goes_on(table: Table) -> bool:
    """For a game that is over: its series decides what is played next in its place."""
    ending = table.record.ending
    if table.record.series is None or not (ending and ending.played_out):
        return False
    series = table.tx.series.get(table.record.series)
    kind, state = kind_and_state(series)
    games = [*series.record.finished, *series.record.running, table.id]
    return not series.over and kind.claims_the_place(state, table.id, games)


def _match_score(table: Table) -> MatchScore | None:
    """Of the match that this game is part of, without any game that ended after it."""
    if table.record.series is None:
        return None
    series = table.tx.series.get(table.record.series)
    kind, state = kind_and_state(series)
    games = _in_order(series, table)
    match = kind.match_of(state, table.id, games)
    so_far = [game for game in games[: games.index(table.id) + 1] if game in match]
    return score_match(list(table.tx.results.of_games(so_far).values()))


def _in_order(series: StoredSeries, table: Table) -> list[int]:
    """Of the games that the series has yet to hear of, this one is the last to have ended."""
    return [*series.record.finished, *(game for game in series.record.running if game != table.id), table.id]
