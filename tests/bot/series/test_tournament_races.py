"""Games of one round that end at the same moment, on two processes."""

from multiprocessing import get_context

from sqlalchemy import select

from bot.store.schema import games, rating_steps
from tests.bot.club import Club, resign_on_cue

NAMES = ["anna", "bruno", "carla", "dario"]


def test_each_match_is_rated_once_and_each_round_is_closed_once(database_url):
    club, spawn = Club(database_url), get_context("spawn")
    club.tournament("round-robin standoff", NAMES)
    cue, pipes = spawn.Barrier(2), [spawn.Pipe() for _ in range(2)]
    processes = [
        spawn.Process(target=resign_on_cue, args=(database_url, club.now, far, cue), daemon=True)
        for _, far in pipes
    ]
    for process in processes:
        process.start()

    def at_once(*orders):
        for (pipe, _), order in zip(pipes, orders, strict=True):
            pipe.send(order)
        assert all(pipe.poll(120) and pipe.recv() for pipe, _ in pipes)

    for number in (1, 2, 3):
        assert club.standings()["round"] == number
        losers = [name for at, name in enumerate(NAMES) if club.opponent(name) in NAMES[:at]]
        matches = [[(name, place) for place in club.tables(name)] for name in losers]
        # Both games of one match at once, or the last games of both matches.
        for orders in matches if number == 2 else zip(*matches, strict=True):
            at_once(*orders)
        club.wait()
    for (pipe, _), process in zip(pipes, processes, strict=True):
        pipe.send(None)
        process.join(30)

    def column(column):
        return club.database.run(lambda tx: list(tx.connection.scalars(select(column))))

    club.collect()
    assert len(column(games.c.id)) == 12 and sorted(column(rating_steps.c.number)) == sorted(
        [*range(1, 7)] * 2
    )
    assert club.points() == {"anna": 3, "bruno": 2, "carla": 1, "dario": 0} and club.standings()["over"]
    assert club.record() == {name: (6 - 2 * at, 2 * at, 0) for at, name in enumerate(NAMES)}
    news = [
        sent for sent in club.sent if sent.place.chat == club.place.chat and sent.outgoing.message.buttons
    ]
    assert len([sent for sent in news if not sent.outgoing.slot]) == 3 + 1
