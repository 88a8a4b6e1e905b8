"""Freezes this release's stored formats: python -m tests.upgrades.freeze

It writes one small database, named by the version. That has a game stopped at every kind of decision that no
earlier release has, running series, decks in use, an uploaded scenario, and messages that wait. It replaces
any `.dev` file. A released file is never written again.
"""

import io
import lzma
import sqlite3
import tempfile
import tomllib
from collections import Counter
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from bot.chat import TERMINAL, Place, Request
from bot.games.registry import PRESENTERS
from bot.series.opening import Opening
from bot.tables.opening import open_game
from bot.tables.unit_of_work import UnitOfWork
from core.engine.chance import KeyedChance
from core.engine.file_kinds import find_nothing
from core.engine.game import Game
from core.engine.selfplay import Agent
from core.fof.previews import Question
from core.m44.actions import Ask
from core.m44.board import BoardSize
from core.m44.campaign.carried import Bonus, Carried, Terms
from core.m44.files.loading import Loaded
from core.m44.sides import BySide
from tests.bot.chat_table import Chat
from tests.core.m44.random_battles import Brawler, random_setup, with_every_theme
from tests.rigs.games import SKIRMISH
from tests.upgrades.freeze_series import store_series
from tests.upgrades.thawing import FROZEN, RELEASES, kinds_in

KINDS = {"m44": set(map(str, Ask)), "fof": set(map(str, Question))}
CHOICES = {"pace": "strict"}
_MOST_GAMES = 400
# They would be most of the file. Each game's last turn keeps its own, for undo and the public map.
_DROP_OLD_CHECKPOINTS = """
UPDATE log SET checkpoint = NULL
WHERE turn < (SELECT max(turn) FROM log AS own WHERE own.game_id = log.game_id)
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

# Nobody defends the objective, so it is taken with turns to spare.
WALKOVER = b"""
name = "walkover"
type = "offensive"
turns = 4
controls = ["primary"]
contacts = []
map = { columns = 3, rows = 1 }
victory = { secure = ["primary"], clear_rows = [] }
us = { platoons = 1, units = [{ kind = "co_hq" }] }
"""
CAMPAIGN = b"""
name = "short"
us = { platoons = 1, units = [{ kind = "co_hq" }] }
missions = [{ type = "offensive", turns = 2, map = { columns = 3, rows = 2 } }]
"""
CARRIED = Carried(BySide(Terms(tokens=2, event_dice=3), Terms(tokens=2, event_dice=3, star_flag=Bonus.WIRE)))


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


def mission_for(seed):
    rules = PRESENTERS["fof"].rules
    if seed % 3 < 2:
        return rules.read((MISSION, WALKOVER)[seed % 3])
    campaign = rules.campaigns.read(CAMPAIGN, "short", find_nothing)
    return rules.campaigns.scenario(campaign, rules.campaigns.begin(campaign))


def battle_for(seed):
    setup = random_setup(seed, BoardSize.OVERLORD if seed % 4 == 3 else BoardSize.STANDARD, medals=2)
    if seed % 4 == 1:
        return Loaded(with_every_theme(setup, seed).scenario)
    return Loaded(replace(setup.scenario, campaign=CARRIED) if seed % 2 == 0 else setup.scenario)


SCENARIOS = {"m44": battle_for, "fof": mission_for}


def always_ask(game, seats):
    orders = {seat.name: game.rules.standing_orders(game.state, seat.name) for seat in seats}
    return {seat: {each.name: "ask" for each in own if "ask" in each.choices} for seat, own in orders.items()}


def search(ruleset, kinds):
    """For each of these kinds of decision: a seed, and the actions that lead to it."""
    presenter, found = PRESENTERS[ruleset], {}
    for seed in range(_MOST_GAMES):
        setup = presenter.rules.setup(SCENARIOS[ruleset](seed), CHOICES)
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
        if found.keys() >= kinds:
            return {kind: found[kind] for kind in kinds}
    raise SystemExit(f"No game of {ruleset} came to: {kinds - found.keys()}")


def store_game(chat, ruleset, kind, seed, trail):
    def store(tx):
        work = UnitOfWork(tx, chat.now, seed)
        place = tx.places.enter(Place(TERMINAL, f"{ruleset} {kind}"), "en")
        scenario = SCENARIOS[ruleset](seed)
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
    chat.do("south", "/agree yes")
    chat.do("north", "/play Attack Center")
    for text in ("/roll 3 armor", "/roll 2d6", "/draw poker 2", "/cancel"):
        assert chat.service.handle(Request(person=chat.person("north"), place=chat.place, text=text)).ok


def freeze(version):
    file = FROZEN / f"{version}.db.xz"
    released = [each for each in RELEASES if ".dev" not in each.name]
    if file in released:
        raise SystemExit(f"{version} is released. Raise the version first.")
    with tempfile.TemporaryDirectory() as folder:
        earlier = kinds_in(released, Path(folder))

    # With fixed chance no result would count, or be rated.
    chat = Chat(seed=None)
    store_series(chat)
    chat.seed = 1
    chat.restart()
    store_the_rest(chat)
    for ruleset, kinds in KINDS.items():
        new = {kind for kind in kinds if (ruleset, kind) not in earlier}
        for kind, (seed, trail) in sorted(search(ruleset, new).items()):
            store_game(chat, ruleset, kind, seed, trail)
    chat.close()
    with closing(sqlite3.connect(chat.url)) as driver:
        driver.execute(_DROP_OLD_CHECKPOINTS)
        driver.commit()
        driver.execute("VACUUM")
    for unreleased in FROZEN.glob("*.dev*.db.xz"):
        unreleased.unlink()
    file.write_bytes(lzma.compress(Path(chat.url).read_bytes()))
    print(f"{file}: {file.stat().st_size // 1000} kB")


if __name__ == "__main__":
    freeze(tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]["version"])
