"""Small campaign battles and campaigns. The Allies are at the bottom and move first.

Dice are scripted in the order in which they are rolled: the Allied events, the Axis events, then two for the
Allied reserves and two for the Axis reserves.
"""

import json

from core.engine.file_kinds import find_nothing
from core.engine.ruleset import Result
from core.m44.campaign.carried import Carried, Terms
from core.m44.files import Loaded
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Pace, Setup
from core.m44.sides import BySide, Side
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from tests.core.m44.builder import Table, scenario

RULES = MEMOIR.campaigns
# A reserve roll that offers nothing to a side with no tokens.
NOTHING = "II"


def opening(
    allies="C2", axis="C8", *, dice=NOTHING * 2, ours=None, theirs=None, pace=Pace.QUICK, later=0, **options
):
    """`ours` and `theirs` are the Allied and Axis `Terms`."""
    carried = Carried(BySide(Terms(**ours or {}), Terms(**theirs or {})), later=later)
    return Table(Setup(scenario(allies, axis, dice=dice, campaign=carried, **options), pace))


def suffering(faces, axis, **options):
    """The Allies have rolled these victory events."""
    return opening(
        options.pop("allies", "C2"),
        axis,
        dice=faces + NOTHING * 2,
        ours={"event_dice": len(faces)},
        **options,
    )


def offered(faces, allies="C2", tokens=1, axis="C8", **options):
    """The Allies have rolled this for their reserves."""
    ours = {"tokens": tokens, **options.pop("ours", {})}
    return opening(allies, axis, dice=faces + NOTHING + options.pop("then", ""), ours=ours, **options)


def staged(units, card, allies="C2", axis="C8", *, then="", **options):
    """The Allies have these in the staging area, and have played the card."""
    ours = {"to_stage": tuple(Recruit(UnitType(unit)) for unit in units.split()), **options.pop("ours", {})}
    table = opening(allies, axis, dice=NOTHING * 2 + then, ours=ours, hands=([card], []), **options)
    return table.do(f"/play {card}")


def choices(table):
    return {option.split()[1] for option in table.options(verb="choose")}


def stock(table, side=Side.ALLIES):
    return table.view().standings[side].stock


def read(text, **scenarios):
    """From TOML, or from a table. Any one-letter name is a small battle for 6 medals."""

    def find(kind, name):
        if name in scenarios:
            return Loaded(scenarios[name])
        if len(name) == 1 or name.isdigit():
            return Loaded(scenario("C2, G2 armor", "C8, G8 artillery"))
        return MEMOIR.builtin().get(name.lower().replace(" ", "-")) or find_nothing(kind, name)

    return RULES.read((text if isinstance(text, str) else json.dumps(text)).encode(), "file", find)


def in_a_row(*names, **keys):
    battles = [
        {"scenario": name, "next": [{"to": to}]} for name, to in zip(names, [*names[1:], "end"], strict=True)
    ]
    return {"battles": battles, **keys}


def begin(campaign, progress):
    return Table(MEMOIR.setup(RULES.scenario(campaign, progress), {}))


def fight(campaign, *results, progress=None):
    """Each result is the two sides' medals, then optionally how many of them were for objectives."""
    progress = progress or RULES.begin(campaign)
    for allies, axis, *objectives in results:
        state = begin(campaign, progress).state
        for side, medals, deeds in zip(Side, (allies, axis), objectives or (0, 0), strict=True):
            state.armies[side].medals = medals
            state.armies[side].restock(deed_medals=deeds, unit_medals=medals - deeds)
        winner = "allies" if allies > axis else "axis" if axis > allies else None
        progress = RULES.after(campaign, progress, state, Result(winner), resigned=False)
    return progress
