"""Pairing and ranking, against the rules in docs/tournaments.md."""

import random
from collections import Counter
from itertools import combinations

import networkx
import pytest

from bot.chat import Person
from bot.series.tournament.pairing import next_pairings, seed, settle_unplayed, takes_late_entries
from bot.series.tournament.ranking import standings, winners
from bot.series.tournament.state import SIZES, Entrant, Format, Pairing, Round, Score, Settled, Tournament

FULL = 8


def entered(format, count, lots="", **terms):
    """The first to enter is the best rated."""
    entrants = [Entrant(Person("test", str(n), f"p{n}"), 2000 - n) for n in range(count)]
    tournament = Tournament(format, entrants=entrants, lots=lots, **terms)
    seed(tournament)
    return tournament


def rounds_of(tournament, dice, leaving=0.0, late=0.0):
    """Each round as it is paired. It is then played at random, and people leave in it and after it."""

    def some_leave():
        for entrant in tournament.entrants:
            entrant.left |= dice.random() < leaving

    while pairings := next_pairings(tournament):
        assert len(tournament.rounds) < 8, "it never ends"
        yield pairings
        tournament.rounds.append(Round(pairings, full_medals=FULL))
        some_leave()
        settle_unplayed(tournament, tournament.rounds[-1])
        for pairing in pairings:
            if not pairing.settled:
                first = dice.choice((0, 1) if tournament.format is Format.KNOCK_OUT else (0, 0.5, 1))
                scores = [Score(points, dice.randrange(FULL)) for points in (first, 1 - first)]
                pairing.settle(Settled.PLAYED, *scores[: len(pairing.players)])
        some_leave()
        if takes_late_entries(tournament) and dice.random() < late:
            tournament.entrants.append(Entrant(Person("test", str(len(tournament.entrants)), "late")))
    tournament.over = True


def fewest_repeats(players, met):
    """By another route than the pairing's: the largest set of fresh pairs, where None is the bye."""
    nodes = [*players, *[None] * (len(players) % 2)]
    fresh = networkx.Graph(
        (str(one), str(other)) for one, other in combinations(nodes, 2) if {one, other} - {None} not in met
    )
    return len(nodes) // 2 - len(networkx.max_weight_matching(fresh, maxcardinality=True))


def check_swiss(count, lots, leaving):
    tournament, met, forced = entered(Format.SWISS, count, str(lots), two_way=count % 3 > 0), [], 0
    for pairings in rounds_of(tournament, random.Random(lots), leaving, late=0.3):
        assert sorted(player for each in pairings for player in each.players) == tournament.active
        assert sum(len(each.players) == 1 for each in pairings) == len(tournament.active) % 2
        if repeats := sum(set(each.players) in met for each in pairings):
            assert repeats == fewest_repeats(tournament.active, met)
        forced += repeats
        met += [set(each.players) for each in pairings]
    assert 2 ** len(tournament.rounds) >= count or len(tournament.active) < 2
    return forced


@pytest.mark.parametrize("count", range(3, 65))
def test_a_swiss_pairs_everyone_and_repeats_nothing_that_it_could_avoid(count):
    check_swiss(count, count, leaving=0.04 if count < 24 or count == 64 else 0.12)


def test_a_swiss_that_most_have_left_repeats_only_what_it_must():
    assert sum(check_swiss(9 + lots % 9, lots, leaving=0.22) for lots in range(120)) > 20


@pytest.mark.parametrize("count", range(3, 9))
@pytest.mark.parametrize("leaving", [0, 0.1])
def test_in_a_round_robin_each_meets_each_once_on_balanced_sides(count, leaving):
    tournament = entered(Format.ROUND_ROBIN, count)
    for pairings in rounds_of(tournament, random.Random(count), leaving):
        assert sorted(player for each in pairings for player in each.players) == list(range(count))

    pairs = [each.players for each in tournament.pairings if len(each.players) == 2]
    byes = [each.players[0] for each in tournament.pairings if len(each.players) == 1]
    assert sorted(map(sorted, pairs)) == list(map(list, combinations(range(count), 2)))
    assert sorted(byes) == (list(range(count)) if count % 2 else [])
    first_side = Counter(first for first, _ in pairs)
    assert all(abs(2 * first_side[player] - (count - 1)) <= 1 for player in range(count))


@pytest.mark.parametrize("count", range(3, 65))
def test_a_knock_out_keeps_its_winners_and_ends_with_one(count):
    tournament = entered(Format.KNOCK_OUT, count)
    for pairings in rounds_of(tournament, random.Random(count), leaving=0.05):
        paired = [player for each in pairings for player in each.players]
        beaten = {p for each in tournament.pairings for p in each.players if each.winner not in (None, p)}
        assert len(paired) == len(set(paired)) and not beaten & set(paired)
        assert set(tournament.active) - beaten <= set(paired)

    byes = sorted(each.players[0] for each in tournament.pairings if len(each.players) == 1)
    assert byes == list(range(2 ** len(tournament.rounds) - count))
    (final,) = tournament.rounds[-1].pairings
    assert winners(tournament) in ([], [standings(tournament)[0].entrant])
    assert winners(tournament) or all(tournament.entrants[player].left for player in final.players)


def test_the_best_seeds_of_a_knock_out_meet_last():
    pairs = [sorted(each.players) for each in next_pairings(entered(Format.KNOCK_OUT, 8))]

    assert pairs == [[0, 7], [3, 4], [1, 6], [2, 5]]


@pytest.mark.parametrize("count", [1, 3, 64, SIZES[Format.SAME_MISSION][1]])
def test_each_entrant_plays_the_same_mission_once(count):
    tournament = entered(Format.SAME_MISSION, count)

    (pairings,) = rounds_of(tournament, random.Random(count), leaving=0.1)

    assert [each.players for each in pairings] == [[player] for player in range(count)]


def test_a_swiss_pairs_winners_with_winners_and_gives_the_bye_to_a_loser():
    tournament = entered(Format.SWISS, 7)
    rounds = rounds_of(tournament, random.Random(1))
    first = next(rounds)
    assert [sorted(each.players) for each in first] == [[0, 3], [1, 4], [2, 5], [6]]
    for each in first[:3]:
        each.settle(Settled.PLAYED, *(Score(float(player < 3)) for player in each.players))

    *pairs, bye = (set(each.players) for each in next(rounds))

    assert pairs[0] | pairs[1] == {0, 1, 2, 6} and bye == {5}


def test_a_swiss_of_single_games_balances_the_sides():
    for lots in range(10):
        tournament = entered(Format.SWISS, 16, str(lots), two_way=False)
        list(rounds_of(tournament, random.Random(lots)))

        first_side = Counter(each.players[0] for each in tournament.pairings)
        assert {first_side[player] for player in range(16)} <= {1, 2, 3}


def played(*results):
    pairings = [
        Pairing([one, other], scores=[Score(*first), Score(*second)], settled=Settled.PLAYED)
        for one, first, other, second in results
    ]
    tournament = entered(Format.SWISS, 1 + max(max(each.players) for each in pairings))
    tournament.rounds, tournament.over = [Round(pairings)], True
    return tournament


def test_points_come_before_medals_and_medals_before_figures():
    tournament = played(
        (0, (0, 7, 30), 1, (1, 5, 10)), (2, (1, 5, 11), 3, (0, 1, 0)), (4, (1, 6, 0), 5, (0, 1, 0))
    )

    assert [(line.rank, line.entrant) for line in standings(tournament)] == [
        (1, 4), (2, 2), (3, 1), (4, 0), (5, 3), (5, 5),
    ]  # fmt: skip


def test_the_last_tie_break_is_the_points_of_the_opponents_beaten():
    tournament = played((0, (1,), 3, (0,)), (1, (1,), 2, (0,)), (2, (0.5,), 4, (0.5,)))

    first, second, *_ = standings(tournament)

    assert (first.entrant, first.sonneborn_berger, second.entrant, second.sonneborn_berger) == (1, 0.5, 0, 0)


def test_a_leaver_keeps_his_results_but_not_the_trophy():
    tournament = played((0, (1, 8), 1, (0, 3)), (2, (1, 7), 3, (0, 2)))
    tournament.entrants[0].left = True

    assert standings(tournament)[0].entrant == 0 and winners(tournament) == [2]


def test_a_bye_and_a_walkover_are_wins_with_full_medals():
    tournament = entered(Format.ROUND_ROBIN, 3)
    tournament.entrants[1].left = True
    current = Round([Pairing([0]), Pairing([1, 2])], full_medals=FULL)

    settle_unplayed(tournament, current)

    assert [(each.settled, each.scores) for each in current.pairings] == [
        (Settled.BYE, [Score(1, FULL)]),
        (Settled.WALKOVER, [Score(0), Score(1, FULL)]),
    ]
