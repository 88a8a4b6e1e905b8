"""Who meets whom in the next round."""

import random
from collections import Counter
from importlib import import_module
from itertools import combinations

from bot.series.tournament.ranking import standings
from bot.series.tournament.state import LOSS, WIN, Format, Pairing, Round, Score, Settled, Tournament

# What each flaw of a Swiss round costs. One of a kind outweighs any number of those below it.
_REPEAT = 10**15
_POINTS_APART = 10**10
# The bye, for a late entrant who has yet to play.
_NEVER_PAIRED = 10**9
_SAME_SIDE_DUE = 10**6
_BYE = -1


def lot(tournament: Tournament, occasion: str) -> random.Random:
    """The same occasion always draws the same, so a transaction that is run again changes nothing."""
    return random.Random(f"{tournament.lots}:{occasion}")


def seed(tournament: Tournament) -> None:
    """By rating, and by lot among equals."""
    drawn = lot(tournament, "seeds").sample(tournament.active, len(tournament.active))
    tournament.seeds = sorted(drawn, key=lambda entrant: -tournament.entrants[entrant].rating)


def round_count(tournament: Tournament) -> int:
    entrants = len(tournament.seeds)
    if tournament.format is Format.SAME_MISSION:
        return 1
    if tournament.format is Format.ROUND_ROBIN:
        return entrants - 1 + entrants % 2
    return (entrants - 1).bit_length()


def takes_late_entries(tournament: Tournament) -> bool:
    """A Swiss does, while a newcomer would still play half of its rounds."""
    return tournament.format is Format.SWISS and 2 * len(tournament.rounds) <= round_count(tournament)


def next_pairings(tournament: Tournament) -> list[Pairing]:
    """Those of the round after the last, which must be settled. There are none once it is over."""
    if len(tournament.rounds) == round_count(tournament):
        return []
    pair = {
        Format.ROUND_ROBIN: _round_robin,
        Format.SWISS: _swiss,
        Format.KNOCK_OUT: _knock_out,
        Format.SAME_MISSION: _alone,
    }[tournament.format]
    lead = _side_lead(tournament)
    pairs = pair(tournament)
    if tournament.format is not Format.ROUND_ROBIN:
        for players in pairs:
            lot(tournament, f"sides {len(tournament.rounds)} {players}").shuffle(players)
            players.sort(key=lambda player: lead[player])
    return [Pairing(players) for players in pairs]


def settle_unplayed(tournament: Tournament, current: Round) -> None:
    """A bye is a win with full medals, and so is a walkover. A pairing with games is settled by those."""
    for pairing in current.pairings:
        if pairing.settled or pairing.games:
            continue
        left = [tournament.entrants[player].left for player in pairing.players]
        scores = (Score(LOSS) if gone else Score(WIN, current.full_medals) for gone in left)
        if any(left):
            pairing.settle(Settled.WALKOVER, *scores)
        elif len(left) == 1 and tournament.format is not Format.SAME_MISSION:
            pairing.settle(Settled.BYE, *scores)


def goes_through(tournament: Tournament, pairing: Pairing) -> int:
    """In a knock-out. Where both have left, the better seed keeps the place, to give a walkover."""
    winner = pairing.winner
    return min(pairing.players, key=tournament.seeds.index) if winner is None else winner


def _side_lead(tournament: Tournament) -> Counter[int]:
    """How many more times each has been drawn on the first side than on the second."""
    lead: Counter[int] = Counter()
    for pairing in tournament.pairings:
        if len(pairing.players) == 2:
            lead[pairing.players[0]] += 1
            lead[pairing.players[1]] -= 1
    return lead


def _alone(tournament: Tournament) -> list[list[int]]:
    return [[entrant] for entrant in tournament.seeds]


def _round_robin(tournament: Tournament) -> list[list[int]]:
    """The circle method: one stays put, or the bye does, and the rest move round by one."""
    seeds, turn = tournament.seeds, len(tournament.rounds)
    circle = seeds if len(seeds) % 2 else seeds[:-1]
    circle = circle[turn:] + circle[:turn]
    pairs = [[circle[0]] if len(seeds) % 2 else [circle[0], seeds[-1]][:: -1 if turn % 2 else 1]]
    for step in range(1, len(circle) // 2 + 1):
        pairs.append([circle[step], circle[-step]][:: -1 if step % 2 else 1])
    return pairs


def _knock_out(tournament: Tournament) -> list[list[int]]:
    """The best seeds get the byes, and meet as late as they can."""
    seeds = tournament.seeds
    if tournament.rounds:
        through = [goes_through(tournament, pairing) for pairing in tournament.rounds[-1].pairings]
        return [through[index : index + 2] for index in range(0, len(through), 2)]
    slots = [0]
    while len(slots) < len(seeds):
        slots = [each for slot in slots for each in (slot, 2 * len(slots) - 1 - slot)]
    return [
        [seeds[slot] for slot in slots[index : index + 2] if slot < len(seeds)]
        for index in range(0, len(slots), 2)
    ]


def load_swiss_pairing() -> None:
    """For a process that serves many chats, which would all wait for this at its first Swiss round."""
    import_module("networkx")


def _swiss(tournament: Tournament) -> list[list[int]]:
    """The cheapest of all the ways to pair everyone. Pairing from the top down would strand the last."""
    import networkx  # Slow to load, and only a Swiss needs it.

    table = [line for line in standings(tournament) if not tournament.entrants[line.entrant].left]
    if len(table) < 2:
        return []
    place = {line.entrant: index for index, line in enumerate(table)}
    halves = {line.entrant: int(2 * line.points) for line in table}
    level_with = Counter(halves.values())
    met = Counter(frozenset(pairing.players) for pairing in tournament.pairings)
    lead = Counter[int]() if tournament.two_way else _side_lead(tournament)

    def cost(one: int, other: int) -> int:
        # Among those who are level, the upper half meets the lower.
        ideal = level_with[halves[one]] // 2 if halves[one] == halves[other] else 1
        return (
            _REPEAT * met[frozenset((one, other))]
            + _POINTS_APART * (halves[one] - halves[other]) ** 2
            + _SAME_SIDE_DUE * max(0, lead[one] * lead[other])
            + abs(place[other] - place[one] - ideal) ** 2
        )

    def cost_of_bye(entrant: int) -> int:
        above_last = halves[entrant] - min(level_with)
        return (
            _REPEAT * met[frozenset((entrant,))]
            + _POINTS_APART * 2 * above_last**2
            + _NEVER_PAIRED * all(entrant not in players for players in met)
            + len(table) * (len(table) - place[entrant])
        )

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*two, cost(*two)) for two in combinations(place, 2))
    if len(table) % 2:
        graph.add_weighted_edges_from((entrant, _BYE, cost_of_bye(entrant)) for entrant in place)
    pairs = [sorted(set(two) - {_BYE}, key=place.__getitem__) for two in networkx.min_weight_matching(graph)]
    return sorted(pairs, key=lambda players: (-len(players), place[players[0]]))
