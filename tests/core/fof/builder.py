"""Small positions, with the cards that will be drawn named in advance."""

import json
from functools import cache

import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.engine.refusal import Refused
from core.fof.board.card import ContactMarker, FireMission
from core.fof.board.cover import add_cover
from core.fof.board.spotting import give_tag
from core.fof.charts.action_deck import ACTION_CARDS, ActionDeck, Mark
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.items import Item
from core.fof.charts.phases import Section
from core.fof.charts.readings import random_number
from core.fof.charts.terms import ENEMY, US, Letter, Side
from core.fof.charts.units import UNITS, Kind
from core.fof.files import mission_from
from core.fof.fire.ncm import net_combat_modifier
from core.fof.grid import Direction, Place
from core.fof.log import RosterLine
from core.fof.mission import UnitEntry
from core.fof.preparation.roster import enlist
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.sequence import driver
from core.fof.state import Ledger, State
from core.fof.steps import Impulse, RunSection
from core.fof.units.changes import enter, new_unit
from core.fof.units.loads import CASUALTIES, put_down

SEATS = ("co", "plt1", "plt2", "plt3")


def at(name):
    return Place.named(name)


def card(**fields):
    """The number of an action card that has these values."""
    return next(c.number for c in ACTION_CARDS.values() if all(getattr(c, k) == v for k, v in fields.items()))


def r(number, size):
    return next(c.number for c in ACTION_CARDS.values() if random_number(c, size) == number)


def rank(number):
    return card(combat_rank=number)


def hit(letters, experience="line"):
    return card(**{experience: letters})


def anti_tank(number):
    return card(anti_tank=number)


RALLY, COVER, CONTACT, NO_WORD = (card(word=word) for word in (Mark.RALLY, Mark.COVER, Mark.CONTACT, None))
CROSSHAIRS, GRENADE, INFILTRATE, BURST, TRIPLE_BURST, JAM, SHORT = (
    card(icon=icon)
    for icon in (
        Mark.CROSSHAIRS,
        Mark.GRENADE,
        Mark.INFILTRATE,
        Mark.BURST,
        Mark.TRIPLE_BURST,
        Mark.JAM,
        Mark.SHORT,
    )
)
HQ_ICON, NO_HQ_ICON = card(higher_hq=True), card(higher_hq=False)
# At any NCM.
HIT, MISS = rank(1), rank(50)


class Script(SeededChance):
    """Gives the action cards that a test has named, and fails on a draw that it did not expect."""

    def __init__(self):
        super().__init__(0)
        self.cards = []
        self.terrain = []

    def take(self, pile, purpose):
        self.counter += 1
        if purpose == "terrain":
            return self.terrain.pop(0) if self.terrain else "woods"
        assert self.cards, f"an unexpected card is drawn for: {purpose}"
        number = self.cards.pop(0)
        if number in pile:
            pile.remove(number)
        return number


_STATE = msgspec.json.Decoder(State)


@cache
def _dealt(document):
    """Hundreds of tests start from the same few missions."""
    state, _ = FIELDS_OF_FIRE.start(mission_from(json.loads(document)), SeededChance(0))
    return msgspec.json.encode(state)


class Field:
    """An empty map of open fields on turn 2. `terrain` maps a card to a design, or a design and a level."""

    def __init__(self, terrain=None, type="offensive", **document):
        usual = {"name": "test", "type": type, "contacts": [], "visibility": {"light": 0}}
        size = {"columns": 4, "rows": 4, "foxholes": 0} | document.pop("map", {})
        self.state = state = _STATE.decode(_dealt(json.dumps(usual | {"map": size} | document)))
        state.units, state.stack, state.turn, state.deck = [], [], 2, ActionDeck.fresh()
        state.ledger[US] = Ledger()
        for each in state.cards:
            design = (terrain or {}).get(str(each.at), each.design if each.at.staging else "fields")
            each.design, each.level = design if isinstance(design, tuple) else (design, 1)
        self.chance = Script()
        self.standing = {seat: {"exhort": "never"} for seat in SEATS}
        self.events = []

    def us(self, kind, place, platoon=None, *, cover=None, load=None, **facts):
        kind = Kind(kind)
        platoon = int(kind in (Kind.SQUAD, Kind.PLATOON_HQ)) if platoon is None else platoon
        if UNITS[kind].team:
            self.state.last_team += 1
            unit = new_unit(self.state, kind, US, at(place), f"t{self.state.last_team}")
            enter(self.state, unit)
        else:
            unit = enlist(self.state, UnitEntry(kind, platoon), at(place))
            self.state.roster.append(RosterLine(unit.tag, kind, platoon, unit.steps, unit.training, unit.own))
        return self._finish(unit, cover, load, facts)

    def enemy(self, kind, place, *, spotted=True, cover=None, load=None, **facts):
        unit = new_unit(self.state, kind, ENEMY, at(place))
        unit.spotted, unit.letter = False, Letter.B
        if spotted:
            give_tag(self.state, unit)
        enter(self.state, unit)
        return self._finish(unit, cover, load, facts)

    def _finish(self, unit, cover, load, facts):
        self.state.ledger[unit.side].entered += facts.get("steps", unit.steps) - unit.steps
        unit.cover = self.cover(str(unit.at), cover, known=unit.spotted) if isinstance(cover, str) else cover
        for item, number in (load or {}).items():
            unit.load[Item(item)] = number
        unit.load = {item: number for item, number in unit.load.items() if number}
        for name, value in facts.items():
            setattr(unit, name, AgencyKind(value) if name == "agency" else value)
        return unit

    def lose(self, unit):
        self.state.units.remove(unit)
        self.state.ledger[unit.side].left += unit.steps

    def __getitem__(self, name):
        return self.state.map[at(name)]

    def cover(self, place, kind, *, known=True, facing=Direction.S):
        return add_cover(self[place], self.state.mission.theatre.cover_type(kind), known=known, facing=facing)

    def contact(self, place, letter, *, face_up=True):
        self[place].contacts.append(ContactMarker(Letter(letter), face_up))

    def incoming(self, place, value=-4, agency="artillery", *, pending=False, shell="he"):
        self[place].missions.append(FireMission(ENEMY, AgencyKind(agency), Shell(shell), value, pending))

    def casualties(self, place, number, side=US):
        put_down(self[place], None, Item.CASUALTY if side is US else Item.ENEMY_CASUALTY, number)
        self.state.ledger[side].entered += number

    def lying(self, place):
        return {str(each.item): each.number for each in self[place].ground}

    def kinds(self, place):
        return sorted(str(unit.kind) for unit in self.state.at(at(place)))

    def ncm(self, unit):
        found = net_combat_modifier(self.state, unit)
        return found and found.value

    def call(self, function, *args, cards=()):
        """Let the referee do one thing. It must draw exactly these cards."""
        referee = Referee(self.state, self.chance)
        self.chance.cards = list(cards)
        result = function(referee, *args)
        self._done(referee.events)
        return result

    def _done(self, events):
        self.events = events
        assert not self.chance.cards, "a card that the test expected was not drawn"
        for side in Side:
            ledger = self.state.ledger[side]
            assert steps_in_play(self.state, side) == ledger.entered - ledger.left

    def refresh(self, *cards):
        self.call(refresh, cards=cards)
        return self

    def run(self, section, *cards):
        """One section of the sequence, up to its first question or the end of the turn."""

        def play(referee):
            self.state.section, self.state.stack = Section(section), []
            driver.SECTIONS[self.state.section](referee)
            if section == "3.8":
                turn = [step for step in self.state.stack if isinstance(step, RunSection)]
                self.next_turn = [step.section for step in reversed(turn)]
                self.state.stack = [step for step in self.state.stack if step not in turn]
            else:
                driver.run(referee)
                referee.events += self.game().settle()

        self.call(play, cards=cards)
        return self

    def impulse(self, hq=None, commands=6, section=None):
        """Open an HQ's impulse, or general initiative."""
        self.refresh()
        self.state.section = Section(
            section or ("3.3.2d" if hq is None else "3.3.1c" if hq.platoon else "3.3.1b")
        )
        self.state.stack = [Impulse(hq and hq.id, commands)]
        return self

    def game(self):
        """Standing orders come out of storage, as they do in play."""
        return Game(FIELDS_OF_FIRE, self.state, self.chance, json.loads(json.dumps(self.standing)))

    def do(self, command, *cards):
        """A typed command. Without a slash, it is what follows /order."""
        verb, *words = command[1:].split() if command.startswith("/") else ["order", *command.split()]
        game, action = self.game(), Action(verb, tuple(words))
        decision = next((each for each in game.decisions if each.option(action)), game.decisions[0])
        self.chance.cards = list(cards)
        self._done(game.act(decision.seat, action))
        return self

    def refusal(self, command):
        """The rule that forbids it."""
        with pytest.raises(Refused) as refused:
            self.do(command)
        return refused.value.rule

    def options(self):
        return {
            str(option.action): option for decision in self.game().decisions for option in decision.options
        }

    def menu(self, tag):
        return {option.path[1] for option in self.options().values() if option.path[:1] == (tag,)}

    def targets(self, tag, order):
        offered = (option for option in self.options().values() if option.path == (tag, order))
        return [" ".join(option.preview.target.words) for option in offered]

    def view(self):
        return FIELDS_OF_FIRE.view(self.state, None)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.told(kind)
        return event


def steps_in_play(state, side):
    """Units and casualties. It always equals the steps that have entered, less those that have left."""
    item = CASUALTIES[side]
    units = state.units + state.waiting_runners
    lying = sum(ground.number for card in state.cards for ground in card.ground if ground.item is item)
    return lying + sum(unit.steps * (unit.side is side) + unit.load.get(item, 0) for unit in units)


def opened(type="offensive", seed=1, **document):
    return Game.start(
        FIELDS_OF_FIRE, mission_from({"name": "test", "type": type} | document), SeededChance(seed)
    )[0]


def edit(game, subject, *changes):
    game.act("co", Action("setup", (subject,)))
    try:
        for change in changes:
            game.act("co", Action("setup", (subject, *change.split())))
    finally:
        game.act("co", Action("pass"))
    return game.view(None)
