"""Freezes this release's stored formats: python -m tests.upgrades.freeze

It writes one small database, named by the version, with a game stopped at every kind of decision, decks in
use, an uploaded scenario, and messages that wait. Files of earlier releases are never written again.
"""

import io
import lzma
import sqlite3
import tomllib
from collections import Counter
from contextlib import closing
from pathlib import Path

from PIL import Image

from bot.chat import TERMINAL, Place, Request
from bot.games.registry import PRESENTERS
from bot.series.opening import Opening
from bot.tables.opening import open_game
from bot.tables.unit_of_work import UnitOfWork
from core.engine.chance import KeyedChance
from core.engine.game import Game
from core.engine.selfplay import Agent
from core.fof.previews import Question
from core.m44.actions import Ask
from core.m44.board import BoardSize
from core.m44.files.loading import Loaded
from tests.bot.chat_table import Chat
from tests.core.m44.random_battles import Brawler, random_setup
from tests.rigs.games import SKIRMISH

FROZEN = Path(__file__).parent / "frozen"
KINDS = {"m44": set(map(str, Ask)), "fof": set(map(str, Question))}
CHOICES = {"pace": "strict"}
_MOST_GAMES = 400
# They would be most of the file. Each game's newest is enough to show that they can be read.
_DROP_OLD_CHECKPOINTS = """
UPDATE log SET checkpoint = NULL
WHERE number < (SELECT max(number) FROM log AS own WHERE own.game_id = log.game_id)
"""

# Small, and full of what is rare: enemy tanks, tall buildings, battalion fire, prisoners and resupply.
MISSION = b"""
name = "everything"
type = "offensive"
turns = 4
agencies = [{ kind = "artillery", he = 9, battalion_fire = true, own_observer_cards = 6, co_cards = 6 }]
contacts = [{ row = 1, letters = ["a"] }, { row = 2, letters = ["a"] }]
events.friendly = [%s]

[map]
columns = 3
rows = 2
fixed = [
  { at = "1.1", terrain = "tall_village" },
  { at = "1.2", terrain = "fields" },
  { at = "2.2", terrain = "fields" },
]

[us]
platoons = 1
units = [{ kind = "co_hq" }, { kind = "light_mg", platoon = 1 }]
attached = [{ kind = "m4", platoon = 4, hq = true }, { kind = "m4", platoon = 4 }]

[enemy]
packages.tank = { units = [{ kinds = ["stug"], spotted = true }] }
packages.few = { units = [{ kinds = ["spotter"], spotted = true, point_blank = 5 }] }
pool.spotter = 4
table.a = [%s]
""" % (b'"resupply",' * 10, b'"tank", "few",' * 5)


class Venturer(Agent):
    """Gives every kind of order the same chance, however many targets it has."""

    looks = False

    def choose(self, view, decision):
        if decision.kind == Question.SET_UP:
            return next(each.action for each in decision.options if each.action.verb == "start_game")
        kinds = [getattr(each.preview, "kind", each.action.verb) for each in decision.options]
        counts = Counter(kinds)
        odds = [(0.1 if kind in ("end", "pass") else 1) / counts[kind] for kind in kinds]
        return self.random.choices(decision.options, odds)[0].action


AGENTS = {"m44": Brawler, "fof": Venturer}


def scenario_for(ruleset, seed):
    if ruleset == "fof":
        return PRESENTERS["fof"].rules.read(MISSION)
    return Loaded(random_setup(seed, BoardSize.OVERLORD if seed % 4 == 3 else BoardSize.STANDARD).scenario)


def always_ask(game, seats):
    orders = {seat.name: game.rules.standing_orders(game.state, seat.name) for seat in seats}
    return {seat: {each.name: "ask" for each in own if "ask" in each.choices} for seat, own in orders.items()}


def search(ruleset):
    """For each kind of decision: a seed, and the actions that lead to it."""
    presenter, found = PRESENTERS[ruleset], {}
    for seed in range(_MOST_GAMES):
        setup = presenter.rules.setup(scenario_for(ruleset, seed), CHOICES)
        game, _ = Game.start(presenter.rules, setup, KeyedChance(UnitOfWork(None, 0, seed).new_key("game 0")))
        game.standing = always_ask(game, presenter.rules.seats(setup))
        agent, trail = AGENTS[ruleset](seed), []
        while not game.result:
            for decision in game.decisions:
                if decision.kind not in found or 0 < len(trail) < len(found[decision.kind][1]):
                    found[str(decision.kind)] = (seed, list(trail))
            decision = game.decisions[0]
            trail.append((decision.seat, agent.choose(None, decision)))
            game.act(*trail[-1])
        if found.keys() >= KINDS[ruleset]:
            return found
    raise SystemExit(f"No game of {ruleset} came to: {KINDS[ruleset] - found.keys()}")


def store_game(chat, ruleset, kind, seed, trail):
    def store(tx):
        work = UnitOfWork(tx, chat.now, seed)
        place = tx.places.enter(Place(TERMINAL, f"{ruleset} {kind}"), "en")
        scenario = scenario_for(ruleset, seed)
        rules = PRESENTERS[ruleset].rules
        seats = {seat.name: chat.person(seat.name) for seat in rules.seats(rules.setup(scenario, CHOICES))}
        table = open_game(
            work, Opening(rules=rules, scenario=scenario, choices=CHOICES, seats=seats, places=[place.id])
        )
        table.record.standing.update(always_ask(table.game, table.record.seats))
        for seat, action in trail:
            with table.step(seat) as step:
                step.take(action)
        assert kind in [decision.kind for decision in table.decisions]
        work.close()

    chat.database.run(store)


def store_the_rest(chat):
    """At the default place: decks in use, and an uploaded game whose messages still wait."""
    cards = io.BytesIO()
    Image.linear_gradient("L").resize((120, 80)).save(cards, "PNG")
    chat.do("north", "/deck add weather", file="name,count,text\nFog,3,See one hex\nRain,2,\n")
    chat.do("north", "/deck add tiles rows=1 columns=2", file=cards.getvalue())
    for deck in ("weather", "tiles", "poker", "m44", "fof-action", "fof-terrain"):
        chat.do("north", f"/draw {deck} 1")
    chat.do("south", "/draw weather 2 to=hand")
    chat.do("north", "/new m44 opponent=south", file=SKIRMISH)
    chat.do("north", "/play Attack Center")
    for text in ("/roll 3 armor", "/roll 2d6", "/draw poker 2", "/cancel"):
        assert chat.service.handle(Request(person=chat.person("north"), place=chat.place, text=text)).ok


def main():
    chat = Chat()
    store_the_rest(chat)
    for ruleset in KINDS:
        for kind, (seed, trail) in sorted(search(ruleset).items()):
            store_game(chat, ruleset, kind, seed, trail)
    chat.close()
    with closing(sqlite3.connect(chat.url)) as driver:
        driver.execute(_DROP_OLD_CHECKPOINTS)
        driver.commit()
        driver.execute("VACUUM")
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    file = FROZEN / f"{project['version']}.db.xz"
    file.write_bytes(lzma.compress(Path(chat.url).read_bytes()))
    print(f"{file}: {file.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
