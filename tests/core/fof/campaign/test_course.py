"""Further attempts, patrols, a map handed on, and how a campaign ends."""

import pytest

from core.engine.selfplay import RandomAgent, play_out
from core.fof.board.cover import add_cover
from core.fof.board.spotting import give_tag
from core.fof.charts.agencies import Shell
from core.fof.charts.items import Item, Line
from core.fof.charts.terms import ENEMY, US, Control, Letter
from core.fof.charts.terrain import COVERS, CoverKind
from core.fof.charts.units import Kind
from core.fof.log import ContactLine
from core.fof.referee import Referee
from core.fof.state import Contact
from core.fof.victory import check_for_the_end, score
from tests.core.fof.builder import at, steps_in_play
from tests.core.fof.campaign.campaigning import ATTACK, COMPANY, PATROL, Run, campaign


def cover(run, place, kind, *, known=True):
    return add_cover(run.state.map[at(place)], COVERS[CoverKind(kind)], known=known)


def take(run, place, *tags):
    run.state.map[at(place)].contacts = []
    for tag in tags:
        run.unit(tag).at = at(place)


def time_runs_out(run):
    run.state.turn = run.state.mission.turns
    check_for_the_end(Referee(run.state, run.chance))
    points = score(run.state)
    run.close()
    return points


def terrain(run):
    return {card.at: (card.design, card.level) for card in run.state.cards if not card.at.staging}


def test_a_further_attempt_keeps_the_ground_and_the_enemy_and_clears_the_rest():  # F-CAM-6
    run = Run().go()
    dealt, state = terrain(run), run.state
    take(run, "1.1", "1/1")
    state.map[at("1.2")].mines = True
    trench = cover(run, "3.1", "trench")
    gun = run.enemy("enemy_light_mg", "3.1", pinned=True, flipped=True, load={Item.MG_AMMO: 1})
    give_tag(state, gun)
    run.enemy("spotter", "3.3", missions=0, target_marker=at("1.1"))
    run.enemy("litter_team", "3.2")
    run.kill("1/1")
    run.unit("mg1").load[Item.MG_AMMO], run.unit("hq1").saved, run.unit("hq1").pinned = 1, 3, True
    state.support[0].missions[Shell.HE], state.counterattack_until = 0, 9
    markers = {card.at: list(card.contacts) for card in state.cards}

    state = run.end(won=False).go().state

    assert (run.chapter, state.turn, state.tactic) == ((1, 2), 1, "deliberate")
    assert terrain(run) == dealt and state.map[at("1.2")].mines
    assert {card.at: card.contacts for card in state.cards} == markers
    gun, spotter = state.side(ENEMY)
    assert (gun.tag, gun.spotted, gun.cover, gun.good_order, gun.load) == (
        "e1",
        True,
        trench,
        True,
        {"mg_ammo": 6},
    )
    assert (spotter.spotted, spotter.missions, spotter.target_marker) == (False, 2, None)
    assert not any(card.ground for card in state.cards)
    assert (run.unit("mg1").load[Item.MG_AMMO], run.unit("hq1").saved, run.unit("hq1").pinned) == (
        4,
        0,
        False,
    )
    assert state.support[0].missions[Shell.HE] == 4


def test_what_is_carried_in_stays_secret_and_is_no_part_of_the_set_up():  # F-GEN-5 F-CAM-6
    run = Run().go()
    run.enemy("sniper", "3.3")
    run.enemy("enemy_mortar", "3.2")
    give_tag(run.state, run.enemy("enemy_squad", "3.1"))

    run.end(won=False)

    assert "sniper'" not in repr((run.game.view(None).units, run.game.view(None).campaign))
    assert not hasattr(run.game.view(None).mission, "ground")
    assert "e1" not in run.go().offered()
    run.do("/start_game")
    assert all(line.tag in run.state.campaign.fielded for line in run.state.roster)
    assert not any(enemy.load.keys() - {"shells"} for enemy in run.state.side(ENEMY))


def test_the_company_sets_up_on_the_cards_that_were_secured():  # F-CAM-6
    run = Run().go()
    take(run, "1.1", "fo1")
    take(run, "1.2")

    run.end(won=False).go()

    assert run.unit("hq1").at == at("1.1")
    places = {words.split()[-1] for words in run.do("/setup hq2").offered() if " at " in words}
    assert {place for place in places if not place.startswith("0")} == {"1.1"}
    assert not any("primary" in words for words in run.do("/pass", "/setup controls").offered())


def test_steps_left_over_go_in_as_fire_teams_and_runners_wait():  # F-CAM-6
    run = Run().go()
    run.scatter("1/1", Kind.PARALYZED_TEAM)
    run.scatter("2/1", Kind.RUNNER)

    run.end(won=False).do("clear").go()

    assert [unit.kind for unit in run.state.units if unit.team] == ["fire_team"]
    assert len(run.state.waiting_runners) == 1
    assert run.end().do("clear").pool() == ["green", "green"]


def test_phone_lines_are_mended_and_may_be_moved_to_secured_cards():  # F-CAM-6
    run = Run().go().do("/setup company", "/setup company phones")
    take(run, "1.1", "1/1")
    run.state.map[at("1.3")].line = Line.CUT

    run.end(won=False).go()

    assert run.state.map[at("1.3")].line is Line.INTACT and Item.PHONE in run.unit("co").load
    assert "company lay 1.1" in run.do("/setup company").offered()


def test_a_card_scores_once_in_a_mission_and_an_objective_only_if_secured():  # F-CAM-1
    run = Run().go()
    primary = str(run.state.controls[Control.PRIMARY])
    take(run, "1.1")
    take(run, primary)
    cover(run, "1.1", "pillbox")
    assert time_runs_out(run) == 1 + 2

    take(run.go(), primary, "fo1")
    take(run, "1.2")
    assert time_runs_out(run) == 5 + 1


@pytest.mark.parametrize(("play_on", "result"), [(False, "enemy"), (True, None)])
def test_losing_the_last_attempt_ends_the_campaign_unless_he_plays_on(play_on, result):  # F-CAM-7
    run = Run(play_on=not play_on).do(f"play_on {'yes' if play_on else 'no'}")

    assert run.go().end(won=False).result is None
    assert run.go().end(won=False).result == result


def test_giving_up_or_declining_loses_the_mission_and_not_just_the_attempt():  # F-CAM-6 F-CAM-7
    assert Run().go().end(resigned=True).result == "enemy"
    assert Run().end(resigned=True).result == "enemy"

    run = Run(play_on=True).go().end(won=False, points=4).do("decline").close().do("clear")

    assert (run.chapter, run.points, len(run.progress.diary)) == ((2, 1), 4, 1)


@pytest.mark.parametrize(("wins", "result"), [("WWL", "us"), ("LWW", "us"), ("WLL", "enemy")])
def test_who_plays_on_needs_more_than_half_the_missions(wins, result):  # F-CAM-7
    run = Run(*[ATTACK | {"attempts": 1}] * 3, play_on=True)

    for outcome in wins:
        run.go().end(won=outcome == "W")

    assert run.result == result


def test_a_company_with_nobody_left_ends_the_campaign():
    run = Run(play_on=True, us={"platoons": 0, "units": [{"kind": "light_mg"}]})

    assert run.go().kill("mg1").end(won=False).result == "enemy"


def test_each_platoon_patrols_once_in_the_players_order_and_no_failure_ends_it():  # F-CAM-10 F-CAM-7 F-CAM-2a
    run = (
        Run(PATROL, ATTACK, us=COMPANY | {"platoons": 3}).go().do("/setup company", "/setup company patrol 2")
    )
    run.kill("1/2").end(won=False)
    assert run.pool() == []

    assert {words for words in run.go().do("/setup company").offered() if "patrol" in words} == {
        "company patrol 3"
    }
    run.end(won=False).go().end(won=False).do("clear")

    assert [entry.platoon for entry in run.progress.diary] == [2, 1, 3]
    assert (run.chapter, run.pool()) == ((2, 1), ["new green"])


def test_between_patrols_markers_come_back_but_not_on_the_outpost():  # F-CAM-10
    run = Run(PATROL).go().do("/setup controls", "/setup controls outpost 2.1", "/start_game")
    dealt = terrain(run)
    take(run, "3.2")
    run.state.map[at("3.2")].mines = True

    state = run.end().go().state

    assert terrain(run) == dealt and state.map[at("3.2")].mines
    assert [len(state.map[at(place)].contacts) for place in ("2.1", "2.2", "3.2", "4.1")] == [0, 1, 1, 1]
    assert [len(state.map[at(place)].covers) for place in ("1.1", "2.1")] == [2, 2]
    assert "controls primary 4.1" in run.do("/setup controls").offered()


def test_the_light_is_drawn_again_for_each_patrol():  # F-CAM-10
    runs = [Run(PATROL, seed=seed) for seed in range(6)]

    assert any(run.state.light != run.go().end().state.light for run in runs)


def test_a_patrols_points_go_to_those_who_went():  # F-CAM-10 F-CAM-4
    run = Run(PATROL, ATTACK).go().end(points=6).do("clear")

    assert run.refusal("hq2 promote") == run.refusal("co buy extra_card") == "F-CAM-10"
    run.do("hq1 promote", "mg1 promote", "hq1 buy sure_spot").go()
    assert run.unit("hq1").skills == ["sure_spot"]
    assert run.end().do("clear").points == 0


def test_a_patrols_objective_pays_once_a_card():  # F-CAM-10
    run, points = Run(PATROL, us=COMPANY | {"platoons": 3}), []

    for objective in ("4.2", "4.2", "4.3"):
        run.go().state.controls[Control.PRIMARY] = at(objective)
        take(run, objective)
        points.append(time_runs_out(run))

    assert points == [4, 0, 4]


@pytest.mark.parametrize("mines", [True, False])
def test_a_map_is_handed_on_with_cover_and_mines_which_bring_engineers(mines):  # F-CAM-11
    run = Run(ATTACK, ATTACK | {"same_map": True, "if_mines": [{"kind": "squad", "platoon": 4}]}).go()
    dealt = terrain(run)
    take(run, "1.1", "1/1")
    run.state.map[at("1.1")].mines = mines
    run.enemy("sniper", "2.2", cover=cover(run, "2.2", "trench", known=False))
    run.state.controls[Control.PRIMARY] = at("3.1")

    state = run.end().go().state

    assert terrain(run) == dealt and state.map[at("1.1")].mines is mines
    assert state.map[at("2.2")].covers[0].kind == "trench"
    assert not state.side(ENEMY) and state.controls[Control.PRIMARY] == at("3.2")
    assert all(len(card.contacts) == 1 for card in state.cards if not card.at.staging)
    assert all(unit.at.staging for unit in state.units)
    assert (run.unit("1/4") is not None) is mines


def test_each_unit_has_a_line_of_history_a_mission():  # F-CAM-14
    run = Run().go().kill("1/1").end(won=False, points=1).go().kill("1/1", 2).end().go().end()

    first, second = run.progress.tour.history["1/1"]
    assert (first.casualties, first.scattered, second.casualties, second.rebuilt) == (3, 0, 0, True)
    assert run.progress.tour.history["co"][0].promoted


def test_a_step_that_ends_as_a_team_is_in_its_units_history():  # F-CAM-14
    run = Run().go()
    run.scatter("1/1")

    history = run.end().progress.tour.history

    assert {tag: line.scattered for tag, (line,) in history.items() if line.scattered} == {"1/1": 1}


# With no observers and no visitor from battalion, every step that is lost is the company's.
ALONE = {"turns": 3, "agencies": [], "events": {"friendly": ["quiet"] * 10}}
HARSH = ALONE | {"contacts": [{"row": 1, "letters": ["a"]}, {"row": 2, "letters": ["a"]}]}
STAND = ALONE | {"type": "defensive", "attempts": 2, "same_map": True, "enemy": {"overrun_from": 1}}
STAND["map"] = {"columns": 3, "rows": 3, "line_row": 1}
STAND["contacts"] = [{"row": 1, "letters": ["a"], "turns": [1, 2]}]
ROUGH = campaign(
    ATTACK | HARSH | {"reserves": True},
    STAND,
    PATROL | ALONE | {"controls": ["primary", "outpost"], "visibility": {"light": 0}},
    ATTACK | HARSH | {"attempts": 1},
    us=COMPANY | {"units": [*COMPANY["units"], {"kind": "mortar_section"}], "assets": {}},
    awards={"cleared_a": 9, "defence": 20},
    play_on=True,
)


@pytest.mark.parametrize("seed", range(4))
def test_no_step_or_point_is_made_or_lost_between_games(seed):  # F-CAM-1 F-CAM-2 F-CAM-6
    """The expected numbers come from the referee's own count of each game, and not from the roster."""
    run = Run(of=ROUGH, seed=seed)
    steps, points = run.company.strength, 0
    while not run.result:
        game, within = run.game, run.state.campaign.chapter.interval.within_mission
        arrived = sum(
            man.replacement for man in run.company.pool + [m for u in run.company.members for m in u.men]
        )
        assert run.company.strength == steps + arrived <= run.company.establishment
        for _ in play_out(game, dict.fromkeys(("co", "plt1", "plt2"), RandomAgent(seed))):
            if not run.state.campaign.refitted:
                men = [(member, man) for member in run.company.members for man in member.men]
                promotions = sum(
                    1 if member.starts_at(man) == "green" else 3 for member, man in men if man.promoted
                )
                skills = sum(skill.cost for member in run.company.members for skill in member.bought)
                assert min(run.company.points) >= 0 and run.points + promotions + skills == points
                assert run.company.strength == steps + arrived
            elif run.state.section == "setup":
                away = sum(len(member.men) for member in run.company.members if member.in_reserve)
                away += len(run.company.guards) + (0 if within else len(run.company.pool))
                ours = sum(unit.steps for unit in run.state.units + run.state.waiting_runners if unit.origin)
                assert ours + away == steps + run.state.campaign.refitted.replacements
            for side in (US, ENEMY):
                assert (
                    steps_in_play(run.state, side)
                    == run.state.ledger[side].entered - run.state.ledger[side].left
                )
        state, done = run.state, run.state.campaign.refitted
        run.close()
        if done:
            steps += done.replacements - state.losses.us_casualties - state.losses.us_captured
            points += score(state) - done.spent - done.lapsed
            assert sum(run.progress.tour.company.points) == points

    tour = run.progress.tour
    assert len(run.progress.outcomes) == 4 or not tour.play_on or tour.company.present < 2


def test_values_change_with_the_attempt_and_fieldworks_are_placed():  # F-MIS-11
    later = {"turns": 4, "visibility": {"light": 3}, "enemy": {"experience": "veteran"}, "fieldworks": 3}
    run = Run(ATTACK | {"attempts": 3, "later": [later]}).go()
    take(run, "1.1", "1/1")
    take(run, "1.2", "1/2")
    run.enemy("sniper", "3.3")

    state = run.end(won=False).go().do("/setup company", "/setup company dig 1.2", "/start_game").state

    assert (state.mission.turns, state.light, state.side(ENEMY)[0].experience) == (4, 3, "veteran")
    assert [len(state.map[at(place)].covers) for place in ("1.1", "1.2")] == [1, 2]
    assert run.end(won=False).state.mission.turns == 4


@pytest.mark.parametrize(("winner", "package"), [(ENEMY, None), (US, "sniper")])
def test_the_log_unveils_no_enemy_that_a_further_attempt_will_meet(winner, package):  # F-GEN-5 F-CAM-6
    run = Run().go()
    sniper = run.enemy("sniper", "3.3")
    run.state.contacts.append(Contact(ContactLine(1, at("1.1"), Letter.C, True, "sniper"), [sniper.id]))

    run.state.winner = winner

    assert run.game.view(None).log.contacts[0].package == package


def test_the_last_step_of_a_section_can_join_any_unit():  # F-CAM-2
    run = Run(us=COMPANY | {"units": [{"kind": "mortar_section"}]}, replacements={"green": 0}).go()

    run.kill("mtr", 2).kill("1/1").end()

    assert (len(run["mtr"].men), len(run["1/1"].men)) == (0, 3)
