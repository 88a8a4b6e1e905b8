"""Small positions, written as a player would say them.

    table = battle("C3 truck 2, D3 infantry 2/4", "G7 armor", forest="E3 F3", dice="IGF")

The Allies sit at the bottom and have just played Direct from HQ, unless told otherwise. Each side also has an
airplane in a far corner, so that losing its other units does not end the game.
"""

from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.engine.refusal import Refused
from core.m44 import queries
from core.m44.board import BOARDS, BoardSize, Face, direction
from core.m44.cards import Card, full_deck
from core.m44.dice import Die
from core.m44.obstacles import Obstacle
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Fixture, Map, Pace, Placement, Practice, Scenario, Setup, Tile
from core.m44.sides import BySide, Nation, Side
from core.m44.special_rules import SpecialRules
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType

ALLIES, AXIS = Side
STANDARD = BOARDS[BoardSize.STANDARD]
DICE = {die.name[0]: die for die in Die}
# The road of the worked examples.
ROAD = "A5 B5 C5 D5 E5 F5 G5 H5"
_FILLERS = ["assault-left", "assault-center", "assault-right", "recon-in-force", "attack-right"]


def at(name, board=STANDARD):
    return board.by_name[name]


def hexes(names, board=STANDARD):
    return tuple(board.by_name[name] for name in names.split())


def _placement(text, side, board):
    """Such as "C3", "C3 truck 2", "H5 infantry 2/4 leader" or "A5 armored-train car=B5"."""
    name, *words = text.split()
    fields = {}
    for word in words:
        if word in tuple(UnitType):
            fields["type"] = UnitType(word)
        elif word in tuple(Nation):
            fields["nation"] = Nation(word)
        elif word[0].isdigit():
            now, _, full = word.partition("/")
            fields |= {"figures": int(full or now), "losses": int(full or now) - int(now)}
        elif word.startswith("car="):
            fields["car"] = board.by_name[word[4:]]
        else:
            fields[word] = True
    return Placement(board.by_name[name], side, **fields)


def _exits(paths, board):
    exits = defaultdict(tuple)
    for path in [paths] if isinstance(paths, str) else paths:
        for a, b in pairwise(hexes(path, board)):
            exits[a] += (direction(a, b),)
            exits[b] += (direction(b, a),)
    return exits


def scenario(
    allies="",
    axis="",
    *,
    size="standard",
    face="country",
    roads=(),
    rails=(),
    tiles=(),
    fixtures=(),
    units=(),
    hands=((), ()),
    cards=4,
    medals=6,
    dice="",
    reserves=True,
    **rest,
):
    """Other keywords name a terrain or obstacle with its hexes, a special rule, or a `Scenario` field."""
    board = BOARDS[BoardSize(size)]
    terrain, fixtures, rules, fields = {}, list(fixtures), {}, {}
    for key, value in rest.items():
        word = key.replace("_", "-")
        if word in tuple(Terrain) and isinstance(value, str):
            terrain |= dict.fromkeys(hexes(value, board), Terrain(word))
        elif word in tuple(Obstacle):
            fixtures += [Fixture(place, Obstacle(word)) for place in hexes(value, board)]
        else:
            (rules if key in SpecialRules.__struct_fields__ else fields)[key] = value
    road, rail = _exits(roads, board), _exits(rails, board)
    terrain = dict.fromkeys(road, Terrain.ROAD) | dict.fromkeys(rail, Terrain.RAILWAY) | terrain
    laid = {place: Tile(place, kind, road[place], rail[place]) for place, kind in terrain.items()}
    laid |= {tile.at: tile for tile in tiles}

    placed = list(units)
    for side, texts in ((ALLIES, allies), (AXIS, axis)):
        placed += [_placement(text, side, board) for text in texts.split(",") if text.strip()]
        if reserves:
            placed.append(Placement(board.baseline(side is ALLIES)[-1], side, UnitType.AIRPLANE))
    sizes = BySide(*cards) if isinstance(cards, tuple) else BySide(cards, cards)
    spare = Counter(full_deck()) - Counter([*hands[0], *hands[1]])
    held = []
    for side, hand in zip(Side, hands, strict=True):
        filled = [*hand, *(card for card in _FILLERS if spare[card])][: max(len(hand), sizes[side])]
        spare -= Counter(filled[len(hand) :])
        held.append(tuple(map(Card, filled)))
    return Scenario(
        "Test",
        Map(board.size, Face(face), tuple(laid.values()), tuple(fixtures)),
        tuple(placed),
        sizes,
        BySide(*medals) if isinstance(medals, tuple) else BySide(medals, medals),
        rules=SpecialRules(**rules),
        practice=Practice(BySide(*held), tuple(DICE[letter] for letter in dice.replace(" ", ""))),
        **fields,
    )


def battle(
    allies="", axis="", *, card="direct-from-hq", first=ALLIES, hand=(), enemy_hand=(), play=True, **options
):
    """`card` and `hand` are the first side's. Every retreat is asked, and Ambush if it is held."""
    pace, seed = options.pop("pace", Pace.QUICK), options.pop("seed", 1)
    standing = options.pop(
        "standing", {"retreat": "ask", "ambush": "ask" if "ambush" in enemy_hand else "keep"}
    )
    hands = ([card, *hand], list(enemy_hand))
    setup = Setup(
        scenario(allies, axis, hands=hands[:: 1 if first is ALLIES else -1], first=first, **options), pace
    )
    table = Table(setup, seed, standing)
    return table.do(f"/play {card}") if play else table


def action(command):
    verb, *args = command.removeprefix("/").split()
    return Action(verb, tuple(args))


class Table:
    """A game that is played by typed commands. "@seat /command" speaks for a seat; else the first awaited."""

    def __init__(self, setup, seed=1, standing=None):
        orders = {seat.name: standing or {} for seat in MEMOIR.seats(setup)}
        self.game, self.events = Game.start(MEMOIR, setup, SeededChance(seed), orders)
        self.board = setup.scenario.board

    @property
    def state(self):
        return self.game.state

    @property
    def waiting(self):
        return [decision.seat for decision in self.game.decisions]

    @property
    def asked(self):
        return self.game.decisions[0].kind

    @property
    def winner(self):
        return self.game.result and self.game.result.winner

    def _parse(self, command):
        if command.startswith("@"):
            seat, command = command[1:].split(" ", 1)
            return seat, action(command)
        return self.waiting[0], action(command)

    def do(self, *commands):
        for command in commands:
            self.events += self.game.act(*self._parse(command))
        return self

    def idle(self, turns=1):
        """Finish the turn in progress, if any, and let so many more go by with nothing done."""
        if self.asked != "card":
            self.do("/end")
        for _ in range(turns):
            plain = next(option for option in self.options() if option.split()[1] in _FILLERS)
            self.do(plain, "/end")
        return self

    def option(self, command):
        seat, wanted = self._parse(command)
        decision = self.game.decision(seat)
        return decision and decision.option(wanted)

    def can(self, command):
        return self.option(command) is not None

    def options(self, seat=None, verb=None):
        decision = self.game.decision(seat or self.waiting[0])
        return [str(o.action) for o in decision.options if verb in (None, o.action.verb)]

    def refusal(self, command):
        before = self.state.copy()
        with pytest.raises(Refused) as raised:
            self.do(command)
        assert self.state == before
        return raised.value

    def orderable(self, seat=None):
        return {option.split()[1] for option in self.options(seat, "order")}

    def reach(self, name):
        return {option.split()[2] for option in self.options(verb="move") if option.split()[1] == name}

    def retreats(self):
        return {option.split()[1] for option in self.options()}

    def dice(self, origin, target):
        option = self.option(f"/battle {origin} {target}")
        return option.preview.dice if option else 0

    def may_battle_after(self, origin, to):
        return self.option(f"/move {origin} {to}").preview.may_battle

    def has_target(self, command):
        return queries.has_target(self.view(self._parse(command)[0]), self.option(command))

    def view(self, seat=None):
        return self.game.view(seat)

    def sees(self, a, b):
        return queries.sight(self.view(), at(a, self.board), at(b, self.board)).clear

    def unit(self, name):
        return self.view().unit_at(at(name, self.board))

    def figures(self, name):
        unit = self.unit(name)
        return unit.figures if unit else 0

    def obstacles(self, name):
        return {fixture.obstacle for fixture in self.view().fixtures if fixture.at == at(name, self.board)}

    def medals(self, side=ALLIES):
        return self.view().standings[side].medals

    def tally(self, side=AXIS):
        return self.view().standings[side].truck_tally

    def hand(self, side=ALLIES):
        return list(self.view(side).hand)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
