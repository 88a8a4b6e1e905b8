"""Skills in play (F-CAM-5)."""

import pytest

from core.fof.campaign.progress import begin
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Vof
from core.fof.commander.agent import Commander
from core.fof.events import Attempted
from tests.core.fof.builder import BURST, CROSSHAIRS, GRENADE, JAM, NO_WORD, Field, card
from tests.core.fof.campaign.campaigning import campaign

CAMPAIGN = campaign()


def skilled(*skills, holder="platoon_hq", terrain=None):
    field = Field(terrain)
    field.state.campaign = begin(CAMPAIGN).tour
    hq = field.us(holder, "1.1", skills=list(map(Skill, skills)))
    return field, hq, field.us("squad", "1.1")


def offered(field):
    return {command.removeprefix("/skill ") for command in field.options() if command.startswith("/skill")}


def test_sure_cover_is_spent_only_when_the_cards_are_drawn():  # F-CAM-5
    field, hq, squad = skilled("sure_cover", terrain={"1.1": "woods"})
    usual = field["1.1"].terrain.cover_draw
    field.impulse(hq).do("/skill 1/1 sure_cover")
    assert hq.skills and field.options()["/order 1/1 cover"].preview.chance == 1
    assert field.options()["/order hq1 cover"].preview.chance < 1

    field.do("1/1 cover", *[NO_WORD] * usual)

    assert squad.cover is not None and not hq.skills and not offered(field)
    assert field.state.impulse.spent == 1


def test_an_extra_card_is_one_more_than_usual():  # F-CAM-5
    field, hq, _ = skilled("extra_card", terrain={"1.1": "woods"})

    field.impulse(hq).do("/skill 1/1 extra_card").do(
        "1/1 cover", *[NO_WORD] * (field["1.1"].terrain.cover_draw + 1)
    )

    assert not field.one(Attempted).success and not hq.skills


def test_sure_spotting_does_not_serve_a_concentration():  # F-CAM-5
    field, hq, _ = skilled("sure_spot")
    sniper = field.enemy("sniper", "3.3", spotted=False, holding_fire=True)
    field.enemy("enemy_squad", "2.1", holding_fire=True)

    field.impulse(hq).do("/skill 1/1 sure_spot").do("1/1 concentrate 2.1", BURST, BURST)
    assert not field.one(Attempted).success
    field.do("1/1 spot 3.3", BURST, BURST)

    assert sniper.spotted


@pytest.mark.parametrize(
    ("cards", "markers"), [((BURST, BURST), 1), ((CROSSHAIRS, CROSSHAIRS), 2), ((BURST, JAM), 0)]
)
def test_sure_concentration_still_draws_for_criticals_and_jam(cards, markers):  # F-CAM-5 F-WPN-1
    field, hq, _ = skilled("sure_concentrate")
    field.us("light_mg", "1.1", 1)
    field.enemy("enemy_squad", "2.1", holding_fire=True)

    field.impulse(hq).do("/skill mg1 sure_concentrate").do("mg1 concentrate 2.1", *cards)

    assert len(field["2.1"].markers) == markers


def test_a_sure_grenade_hits_and_a_sure_infiltration_leaves_nobody_exposed():  # F-CAM-5
    field, hq, squad = skilled("sure_grenade", "sure_infiltrate")
    field.enemy("fire_team", "2.1", pinned=True)

    field.impulse(hq).do("/skill 1/1 sure_infiltrate").do("1/1 infiltrate 2.1", GRENADE, GRENADE)
    assert not squad.exposed
    field.impulse().do("/skill 1/1 sure_grenade").do("1/1 grenade e1", BURST, BURST)

    assert [marker.vof for marker in field["2.1"].markers] == [Vof.GRENADE]


def test_a_free_detach_costs_no_command():  # F-CAM-5
    field, hq, squad = skilled("free_detach")

    field.impulse(hq, commands=0).do("/skill 1/1 free_detach assault_team")

    assert squad.steps == 2 and field.kinds("1.1") == ["assault_team", "platoon_hq", "squad"]


@pytest.mark.parametrize("team", ["fire_team", "assault_team"])
def test_a_paralyzed_team_is_rallied_for_one_command_with_no_draw(team):  # F-CAM-5
    field, hq, _ = skilled(f"to_{team}")
    paralyzed = field.us("paralyzed_team", "1.1")
    paralyzed.platoon = 1
    field.incoming("1.1")

    field.impulse(hq, commands=1).do(f"/skill t1 to_{team}")

    assert (paralyzed.kind, field.state.impulse.commands) == (team, 0)


def test_extra_initiative_adds_a_command_only_to_general_initiative():  # F-CAM-5
    field, co, _ = skilled("initiative", holder="co_hq")
    assert not offered(field.impulse(co))

    field.run("3.3.2d", card(initiative=0)).do("/skill co initiative")

    assert field.state.impulse.commands == 1


def test_a_platoon_hqs_skills_serve_its_platoon_and_others_only_their_holder():  # F-CAM-5
    field, hq, _ = skilled("sure_cover")
    field.us("squad", "1.1", 2)
    field.us("co_hq", "1.1", skills=[Skill.EXTRA_CARD])
    assert offered(field.impulse()) == {"hq1 sure_cover", "1/1 sure_cover", "co extra_card"}

    field.lose(hq)

    assert offered(field) == {"co extra_card"}
    assert field.refusal("/skill 1/1 sure_cover") == "F-CAM-5"


def test_the_computer_readies_a_skill_for_the_attempt_that_it_wants():
    field, hq, _ = skilled("sure_spot", "sure_spot")
    field.enemy("enemy_light_mg", "2.1", spotted=False)
    game, chosen = field.impulse(hq).game(), []

    for _ in range(2):
        chosen.append(Commander(0).choose(game.view(None), game.decisions[0]))
        if chosen[-1].verb == "skill":
            game.act(game.decisions[0].seat, chosen[-1])

    assert [action.args[1] for action in chosen] == ["sure_spot", "spot"]
    assert chosen[0].args[0] == chosen[1].args[0]
