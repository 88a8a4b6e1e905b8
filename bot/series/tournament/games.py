"""The games of a round: what opens them, and what their results are worth."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from bot.games.presenter import default_choices
from bot.games.registry import PRESENTERS
from bot.series.kind import GameResult
from bot.series.opening import Opening
from bot.series.scoring import score_match
from bot.series.tournament.pairing import lot
from bot.series.tournament.state import (
    DAY,
    DRAW,
    LOSS,
    WIN,
    Format,
    Pairing,
    Round,
    Score,
    Settled,
    Tournament,
)
from bot.store.records import EndedBy
from bot.store.results import Outcome
from core.engine.chance import SeededChance
from core.engine.ruleset import Ruleset

_POINTS: Mapping[str | None, float] = {Outcome.WON: WIN, Outcome.DRAWN: DRAW}
# Platforms cut a thread's name at 100 characters.
_TITLE, _NAME = 38, 22


def _rules(tournament: Tournament) -> Ruleset[Any, Any, Any]:
    return PRESENTERS[tournament.ruleset].rules


def _choices(tournament: Tournament, scenario: Any) -> dict[str, str]:
    return default_choices(_rules(tournament)) | PRESENTERS[tournament.ruleset].saved_choices(scenario)


def _scenario(tournament: Tournament, round_index: int) -> Any:
    rules = _rules(tournament)
    if tournament.scenario:
        return msgspec.json.decode(tournament.scenario, type=rules.scenario_type)
    return rules.builtin()[tournament.pool[round_index % len(tournament.pool)]]


def new_round(tournament: Tournament, pairings: list[Pairing], now: float) -> Round:
    rules, scenario = _rules(tournament), _scenario(tournament, len(tournament.rounds))
    chance = SeededChance(lot(tournament, "map").getrandbits(256))
    if tournament.format is Format.SAME_MISSION:
        tournament.scenario = msgspec.json.encode(rules.dealt_once(scenario, chance)).decode()
    setup = rules.setup(scenario, _choices(tournament, scenario))
    sides = list(dict.fromkeys(seat.side for seat in rules.seats(setup)))
    state, _ = rules.start(setup, chance)
    needed = [(*rules.score_if_conceded(state, side).get(side, ()), 0)[0] for side in sides]
    return Round(
        pairings,
        deadline=now + tournament.round_days * DAY,
        title=PRESENTERS[tournament.ruleset].scenario_titles(scenario),
        sides=sides,
        full_medals=sum(needed) if tournament.games_a_pairing == 2 else max(needed),
    )


def seated(tournament: Tournament, pairing: Pairing, game: int) -> dict[str, int]:
    """The entrant on each side, in a game of a pairing of this round. A decider's sides go by lot."""
    swapped = game == 1
    if game == tournament.games_a_pairing:
        swapped = lot(tournament, f"decider {pairing.players}").random() < 0.5
    return dict(zip(tournament.rounds[-1].sides, pairing.players[:: -1 if swapped else 1], strict=True))


def opening(tournament: Tournament, pairing: Pairing, game: int) -> Opening:
    """Each player holds every seat of his side, so that no rival can take one."""
    rules, number = _rules(tournament), len(tournament.rounds)
    scenario = _scenario(tournament, number - 1)
    choices = _choices(tournament, scenario)
    people = {side: tournament.entrants[n].person for side, n in seated(tournament, pairing, game).items()}
    clocked = len(people) == 2
    names = " – ".join(person.name[:_NAME] for person in people.values())
    names += f" ({game + 1})" if game == tournament.games_a_pairing else ""
    title = tournament.title if len(tournament.title) <= _TITLE else f"{tournament.title[: _TITLE - 1]}…"
    return Opening(
        rules=rules,
        scenario=scenario,
        choices=choices,
        seats={seat.name: people[seat.side] for seat in rules.seats(rules.setup(scenario, choices))},
        places=[tournament.place_id],
        thread=f"{title}{f' · {number}' if clocked else ''} · {names}",
        accepted={person.key for person in people.values()},
        rated=tournament.is_rated and game < tournament.games_a_pairing,
        turn_limit_hours=tournament.turn_limit_hours if clocked else 0,
        reserve_hours=tournament.reserve_hours if clocked else 0,
    )


def settle_played(tournament: Tournament, pairing: Pairing, games: Sequence[GameResult]) -> None:
    """By the results of all its games. A drawn pairing of a knock-out stays open until its decider."""
    if tournament.format is Format.SAME_MISSION:
        return pairing.settle(Settled.PLAYED, _mission_score(games[0]))
    regular = tournament.games_a_pairing
    scores = _scores(tournament, pairing, games[:regular], 0)
    points = [score.points for score in scores]
    left = [tournament.entrants[player].left for player in pairing.players]
    if any(left):
        points = [LOSS if gone else WIN for gone in left]
    elif tournament.format is Format.KNOCK_OUT and DRAW in points:
        if len(games) == regular:
            return None
        points = [score.points for score in _scores(tournament, pairing, games[regular:], regular)]
        if DRAW in points:
            better = min(pairing.players, key=tournament.seeds.index)
            points = [WIN if player == better else LOSS for player in pairing.players]
    settled = (msgspec.structs.replace(score, points=own) for score, own in zip(scores, points, strict=True))
    return pairing.settle(Settled.WALKOVER if any(left) else Settled.PLAYED, *settled)


def _scores(tournament: Tournament, pairing: Pairing, games: Sequence[GameResult], first: int) -> list[Score]:
    """A game that was closed counts as it stood. Seats are known by side, since a player may be forgotten."""
    labelled = []
    for index, game in enumerate(games, first):
        entrants = seated(tournament, pairing, index)
        labelled.append(
            [
                replace(seat, person=f"entrant:{entrants[seat.side]}", outcome=seat.outcome or Outcome.DRAWN)
                for seat in game
            ]
        )
    match = score_match(labelled)
    assert match
    teams = {int(team.players[0].id): team for team in match.teams}
    if len(games) == 1 and games[0][0].outcome:
        points = {int(seat.player.id): _POINTS.get(seat.outcome, LOSS) for seat in labelled[0]}
    else:
        winner = replace(match, finished=True).winner
        points = {n: DRAW if winner is None else WIN if team is winner else LOSS for n, team in teams.items()}
    return [
        Score(points[player], teams[player].points, teams[player].tie_break) for player in pairing.players
    ]


def _mission_score(game: GameResult) -> Score:
    """Alone, a player can undo any roll, so a mission in which he did scores nothing."""
    own = game[0]
    if own.marked:
        return Score(LOSS)
    return Score(_POINTS.get(own.outcome, LOSS) if own.ended_by == EndedBy.RULES else LOSS, own.points)
