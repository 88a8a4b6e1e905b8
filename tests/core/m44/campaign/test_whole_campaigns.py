"""Whole campaigns at random, and the computer's choices in them."""

from collections import Counter

import pytest
from msgspec.structs import replace

from core.engine.selfplay import RandomAgent
from core.m44.actions import Ask
from core.m44.campaign.carried import Bonus
from core.m44.campaign.progress import Progress
from core.m44.opponent import AGENTS
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Minefield, Objective
from core.m44.unit_kinds import UnitType
from tests.contract import play_checked, reloaded
from tests.core.m44.builder import ALLIES, AXIS, at, hexes, scenario
from tests.core.m44.campaign.campaigning import (
    RULES,
    in_a_row,
    offered,
    opening,
    read,
    staged,
    stock,
    suffering,
)

FIELD = replace(
    scenario(
        "C2 infantry 2, F2 armor 2, K2 infantry 2, G1 truck 2", "C4 infantry 2, G4 infantry 2, K4 armor 2",
        medals=2, reserves=False, forest="B1 E3", frozen_river="D2 H1", wire="A1", roads="F1 F2 F3",
        minefields=(Minefield(at("J2"), AXIS),), objectives=(Objective(hexes("G3"), None),),
    ),
    practice=None,
)  # fmt: skip


@pytest.mark.parametrize(
    ("seed", "agent"),
    [*((seed, RandomAgent) for seed in range(4)), *((0, AGENTS[name]) for name in ("greedy", "computer"))],
)
def test_a_campaign_ends_by_the_rules_and_no_card_or_token_goes_astray(seed, agent):
    effects = {"add": [{"side": "allies", "type": "armor", "at": "C2"}, {"side": "axis", "figures": 1}]}
    campaign = read(
        in_a_row(
            "a", "b", "c", allies={"tokens": 3}, axis={"tokens": 1, "star_flag": "wire"}, effects=effects
        ),
        a=FIELD,
        b=FIELD,
        c=FIELD,
    )
    progress, deck = RULES.begin(campaign), Counter(FIELD.deck())

    def check(game):
        state = game.state
        held = [card for army in state.armies.values() for card in army.hand]
        played = [play.card for command in state.commands for play in command.cards if not play.token]
        assert (
            game.result or Counter([*state.deck, *state.discards, *state.face_down, *held, *played]) == deck
        )
        assert all(0 <= army.stock.tokens <= progress.tokens[side] for side, army in state.armies.items())

    while not RULES.result(campaign, progress):
        setup = MEMOIR.setup(RULES.scenario(campaign, progress), {"pace": ("quick", "strict")[seed % 2]})
        game = play_checked(MEMOIR, setup, f"{seed} {len(progress.fought)}", check, agent)
        progress = reloaded(
            RULES.after(campaign, progress, game.state, game.result, resigned=False), Progress
        )

    assert [fought.hauls[fought.winner].medals for fought in progress.fought] == [2, 2, 2]


def computer(table, until=Ask.CARD):
    """It answers until this question is asked."""
    agent = AGENTS["computer"](1)
    while True:
        decision = table.game.decisions[0]
        table.events += table.game.act(decision.seat, agent.choose(table.view(decision.seat), decision))
        if table.asked == until:
            return table


def test_the_computer_gives_up_a_figure_far_from_the_fight_and_keeps_its_objective():
    assert computer(suffering("I", "C3, K9")).figures("K9") == 3
    table = computer(suffering("F", "G5, K7", objectives=(Objective(hexes("G5"), AXIS),)))
    assert table.medals(AXIS) == 1 and table.figures("K7") == 0


@pytest.mark.parametrize(
    ("faces", "tokens", "later", "bought"),
    [
        ("II", 1, 3, []),
        ("II", 2, 0, [UnitType.INFANTRY] * 2),
        ("SG", 1, 3, [UnitType.ELITE_ARMOR]),
        ("IA", 2, 2, [UnitType.ARMOR]),
    ],
)
def test_the_computer_spreads_its_tokens_and_spends_the_last_ones(faces, tokens, later, bought):
    table = computer(offered(faces, tokens=tokens, later=later))
    assert [unit.type for unit in table.view().units if unit.id > 4] == bought


def test_the_computer_puts_its_bonuses_to_use():
    assert computer(offered("FI", "C6, K1", tokens=0)).obstacles("C6")
    assert computer(offered("SF", "C2, G3", objectives=(Objective(hexes("G5"), ALLIES),))).medals() == 1
    wired = computer(offered("SF", "C5", ours={"star_flag": Bonus.WIRE}))
    assert wired.obstacles("B6") and wired.obstacles("C6")


def test_the_computer_keeps_the_token_for_a_good_target():
    def spends(allies, axis):
        table = offered("SS", allies, axis=axis, hands=(["assault-left"], [])).do("/choose air-power")
        return AGENTS["computer"](1).choose(table.view("allies"), table.game.decisions[0]).args == ("token",)

    assert spends("C2", "G8 infantry 1/4, H8 infantry 1/4, I8 armor 1/3")
    assert not spends("C5 armor, B5 armor", "C7")


def test_the_computer_brings_in_a_staged_unit_and_battles_with_it():
    table = computer(staged("armor", "probe-left", "K2", "B5", then="III"))
    assert not stock(table).staged and table.figures("B5") == 1


def test_outside_a_campaign_nothing_is_asked_or_kept():
    assert opening().asked == "card"
    assert "stock" not in str(
        reloaded(play_checked(MEMOIR, MEMOIR.setup(MEMOIR.builtin()["first-lesson"], {}), 1).state, dict)
    )
