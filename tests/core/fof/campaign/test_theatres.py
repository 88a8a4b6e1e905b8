"""A campaign in a theatre of its own."""

import pytest

from core.engine.files import BadFile
from tests.core.fof.campaign.campaigning import ATTACK, Run, campaign

THEATRE = {
    "units": {
        "bren": {"like": "light_mg", "tag": "bren"},
        "section": {"like": "fire_team", "range": 2},
        "squad": {"steps": 4, "last_step": "section"},
    },
    "terrain": {"paddy": {}},
    "deck": {"paddy": 9},
}
COMPANY = {"platoons": 1, "units": [{"kind": "co_hq"}, {"kind": "bren", "platoon": 1}]}


def test_the_company_and_the_map_keep_their_types_from_mission_to_mission():  # F-CAM-8 F-CAM-11
    run = Run(ATTACK, ATTACK | {"same_map": True}, theatre=THEATRE, us=COMPANY).go()

    state = run.kill("1/1", 2).end().go().state

    assert (run.unit("bren1").type.word, run.unit("1/1").steps) == ("bren", 4)
    assert {str(card.terrain.name) for card in state.cards if not card.at.staging} == {"Paddy"}


def test_ammunition_changes_with_the_attempt():  # F-MIS-11
    later = {"ammo": {"light_mg": 2, "enemy_heavy_mg": 3}}
    run = Run(ATTACK | {"ammo": {"enemy_heavy_mg": 9}, "later": [later]}).go()
    gun = run.enemy("enemy_heavy_mg", "3.3")
    assert (run.unit("mg1").load["mg_ammo"], gun.load["mg_ammo"]) == (4, 9)

    state = run.end(won=False).go().state

    assert (run.unit("mg1").load["mg_ammo"], state.unit(gun.id).load["mg_ammo"]) == (2, 3)


@pytest.mark.parametrize(
    ("second", "keys"),
    [
        ({"theatre": "normandy"}, {"theatre": THEATRE}),
        ({"theatre": "normandy", "same_map": True}, {"theatre": {"terrain": {"paddy": {}}}}),
    ],
)
def test_a_mission_must_know_the_types_that_are_carried_into_it(second, keys):
    with pytest.raises(BadFile) as bad:
        campaign(ATTACK, ATTACK | second, **keys)

    (problem,) = bad.value.problems
    assert str(problem).startswith("missions[2]: theatre: ")
