"""A campaign that a test steers: it names what befalls the company, and ends each game as it likes."""

import json

import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.engine.refusal import Refused
from core.fof.campaign.files import read_campaign
from core.fof.charts.awards import Award
from core.fof.charts.terms import ENEMY, US
from core.fof.charts.units import Kind
from core.fof.log import AwardLine
from core.fof.referee import Referee
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.units.changes import enter, give_up_step, new_unit, offspring
from core.fof.units.hits import add_casualties
from tests.core.fof.builder import at

RULES = FIELDS_OF_FIRE.campaigns
ATTACK = {"type": "offensive", "map": {"columns": 3, "rows": 3}}
PATROL = {"type": "patrol", "map": {"columns": 3}}
COMPANY = {"platoons": 2, "units": [{"kind": "co_hq"}, {"kind": "light_mg", "platoon": 1}]}


def campaign(*missions, **keys):
    document = {"name": "test", "us": COMPANY, "missions": missions or [ATTACK, ATTACK]} | keys
    return read_campaign(json.dumps(document).encode())


def stored(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


class Run:
    def __init__(self, *missions, of=None, seed=1, **keys):
        self.campaign = of or campaign(*missions, **keys)
        self.progress = RULES.begin(self.campaign)
        self.chance = SeededChance(seed)
        self.open()

    def open(self):
        self.progress = stored(self.progress, RULES.progress_type)
        if not self.result:
            scenario = stored(RULES.scenario(self.campaign, self.progress), FIELDS_OF_FIRE.scenario_type)
            self.game, _ = Game.start(FIELDS_OF_FIRE, FIELDS_OF_FIRE.setup(scenario, {}), self.chance)

    @property
    def result(self):
        result = RULES.result(self.campaign, self.progress)
        return result and result.winner

    @property
    def state(self):
        return self.game.state

    @property
    def company(self):
        return self.state.campaign.company

    @property
    def points(self):
        return sum(self.company.points)

    @property
    def chapter(self):
        return self.state.campaign.chapter.mission, self.state.campaign.chapter.attempt

    def __getitem__(self, tag):
        return self.company.member(tag)

    def pool(self):
        return sorted(("new " if man.replacement else "") + man.level for man in self.company.pool)

    def do(self, *commands, seat="co"):
        """Without a slash, each is what follows /refit."""
        for command in commands:
            verb, *words = command[1:].split() if command.startswith("/") else ["refit", *command.split()]
            self.game.act(seat, Action(verb, tuple(words)))
        return self

    def refusal(self, command, seat="co"):
        with pytest.raises(Refused) as refused:
            self.do(command, seat=seat)
        return refused.value.rule

    def offered(self, seat="co"):
        return {" ".join(option.action.args) for option in self.game.decision(seat).options}

    def go(self):
        return self.do("done")

    def unit(self, tag):
        return self.state.tagged(tag)

    def kill(self, tag, steps=1):
        referee, unit = Referee(self.state, self.chance), self.unit(tag)
        for _ in range(steps):
            unit = unit if unit in self.state.units else self.state.units[-1]
            add_casualties(referee, unit, 1)
            give_up_step(referee, unit)
        return self

    def scatter(self, tag, kind=Kind.LITTER_TEAM):
        """One step becomes a team."""
        unit = self.unit(tag)
        team = offspring(self.state, unit, kind)
        give_up_step(Referee(self.state, self.chance), unit)
        return team

    def enemy(self, kind, place, **facts):
        unit = new_unit(self.state, Kind(kind), ENEMY, at(place))
        unit.spotted = False
        for name, value in facts.items():
            setattr(unit, name, value)
        enter(self.state, unit)
        return unit

    def end(self, *, won=True, points=0, resigned=False):
        if points:
            self.state.awards.append(AwardLine(1, Award.TASK, points))
        if not resigned:
            self.state.winner = US if won else ENEMY
        return self.close()

    def close(self):
        state = stored(self.state, FIELDS_OF_FIRE.state_type)
        self.progress = RULES.after(self.campaign, self.progress, state, None, resigned=not state.winner)
        self.open()
        return self
