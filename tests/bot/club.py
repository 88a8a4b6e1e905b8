"""A club on the chat table: people who enter tournaments, and games that are ended in the quickest ways."""

import re

from sqlalchemy import select

from bot.chat import Person, Place, Request
from bot.service import Service
from bot.store.database import Database
from bot.store.schema import metadata
from tests.bot.chat_table import Chat

# Two units that cannot reach each other: quick to set up, and nothing is won by accident.
STANDOFF = """name = "Standoff"
medals = 4
units = [{ at = "G1", side = "allies", type = "infantry" }, { at = "G9", side = "axis", type = "infantry" }]
"""


class Club(Chat):
    """Chance is not fixed, so its games count. `boss` is an admin, and has approved Standoff."""

    def __init__(self, database_url=None, place=None):
        super().__init__(database_url, seed=None, place=place)
        self.do("boss", "/scenarios", file=STANDOFF)
        self.do("boss", "/club approve standoff", admin=True)

    def send(self, name, text, **request):
        """Each command takes a second, which keeps the rate limit out of the way."""
        self.now += 1
        named = [self.person(each, request.get("place")) for each in re.findall(r"@(\w+)", text)]
        return super().send(name, text, mentioned=tuple(named), **request)

    def tournament(self, form, names, start=True):
        self.do("boss", f"/tournament new {form}")
        for name in names:
            self.do(name, "/tournament join")
        if start:
            self.do("boss", "/tournament start")
        self.wait()

    def standings(self):
        return self.do("boss", "/tournament standings").data

    def points(self):
        return {line["name"]: line["points"] for line in self.standings()["standings"]}

    def ratings(self, **request):
        return {line["name"]: line["rating"] for line in self.do("boss", "/club", **request).data["ratings"]}

    def record(self, **request):
        players = self.do("boss", "/stats", **request).data["players"]
        return {each["name"]: (each["won"], each["lost"], each["drawn"]) for each in players}

    def tables(self, name):
        return [Place("terminal", game["table"]) for game in self.do(name, "/games").data["games"]]

    def players_at(self, place):
        return self.service.public_state(place)["players"]

    def opponent(self, name):
        return next(
            (other for at in self.tables(name) for other in self.players_at(at).values() if other != name),
            None,
        )

    def resign_all(self, name):
        for place in self.tables(name):
            self.do(name, "/resign", place=place)
        self.wait()

    def play_out(self, names):
        """Whoever comes earlier in `names` wins every game."""
        while loser := next((n for i, n in enumerate(names) if self.opponent(n) in names[:i]), None):
            self.resign_all(loser)

    def duel(self, winner, loser, place=None):
        """One rated game, with the sides by lot."""
        self.do(winner, f"/challenge @{loser} standoff rated=yes match=no", place=place)
        self.do(loser, "/agree yes", place=place)
        self.do(loser, "/resign", place=place)

    def stored(self):
        rows = self.database.run(
            lambda tx: [tx.connection.execute(select(t)).all() for t in metadata.sorted_tables]
        )
        return repr([[tuple(row) for row in table] for table in rows])


def resign_on_cue(url, now, orders, cue):
    """For a process of its own: resign each game that it is sent, at the same moment as the other process."""
    service = Service(Database.open(url), clock=lambda: now)
    while order := orders.recv():
        name, place = order
        cue.wait(60)
        reply = service.handle(
            Request(person=Person(place.platform, name, name), place=place, text="/resign")
        )
        service.run_due()
        orders.send(reply.ok)
    service.close()
