import pytest

from bot.games.fof import parsing
from bot.games.fof.presenter import FieldsOfFirePresenter
from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.refusal import Refused
from tests.bot.games.fof.playing import COMPANY

PRESENTER = FieldsOfFirePresenter()
VIEW = Game.start(PRESENTER.rules, PRESENTER.rules.read(COMPANY.encode()), SeededChance(1))[0].view(None)


def spelled(typed):
    verb, *words = typed[1:].split()
    return str(parsing.parse(VIEW, verb, words))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/move MG1 1.2A", "/move mg1 1.2a"),
        ("/move Light MG 2 1,2", "/move mg2 1.2"),
        ("/move first serg 1-2", "/move 1sg 1.2"),
        ("/move .50 MG 1.2", "/move 50cal 1.2"),
        ("/move squad 2/1 1.1", "/move 2/1 1.1"),
        ("/move Company HQ", "/move co"),
        ("/move co casualty collection point", f"/move co {VIEW.controls['ccp']}"),
        ("/move platoon 2 1.2", "/order hq2 platoon_move 1.2"),
        ("/order platoon hq 3 Move the platoon 1.3", "/order hq3 platoon_move 1.3"),
        ("/order 1/1 move 1.1", "/move 1/1 1.1"),
        ("/order 1/1 seek", "/order 1/1 cover"),
        ("/order 1/1 conc 2.2a", "/order 1/1 concentrate 2.2a"),
        ("/order activate HQ 1", "/order hq1 activate"),
        ("/order hq1 act", "/order hq1 activate"),
        ("/order fo1 call for fire 2.2", "/order fo1 call artillery he 2.2"),
        ("/order co call 2.2 white phosphorus 81 mm mortars", "/order co call mortars wp 2.2"),
        ("/order co hand over XO red smoke", "/order co give red_smoke xo"),
        ("/order 1/1 detach assault", "/order 1/1 detach assault_team"),
        ("/move 3/1 to 1.2", "/move 3/1 1.2"),
        ("/move 2-1 onto the card 12", "/move 2/1 1.2"),
        ("/move mg1 1.2 a", "/move mg1 1.2a"),
        ("/move co forward", f"/move co 1.{VIEW.unit('co').at.column}"),
        ("/move co north east", f"/move co 1.{VIEW.unit('co').at.column + 1}"),
        ("/move 1st platoon 1.1", "/order hq1 platoon_move 1.1"),
        ("/order platoon 1 move to 1.1", "/order hq1 platoon_move 1.1"),
        ("/order plt2 concentrate on 2.2", "/order hq2 platoon_concentrate 2.2"),
        ("/order platoon 1 activate", "/order hq1 activate"),
        ("/order fo1 call mortars on 2.2", "/order fo1 call mortars he 2.2"),
        ("/order 1/1 rally", "/order 1/1 improve"),
        ("/impulse Platoon HQ 2", "/impulse hq2"),
        ("/setup 1/1 0.3", "/setup 1/1 at 0.3"),
        ("/setup 50cal fpl north east", "/setup 50cal fpl ne"),
        ("/choose MG ammunition 1.2", "/choose mg_ammo 1.2"),
    ],
)
def test_typed_orders_are_forgiving(typed, meant):
    assert spelled(typed) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("/move bazooka 1.1", "could be"),
        ("/move bazoka1 1.1", "Did you mean"),
        ("/order co call 2.2", "who should fire: artillery, mortars"),
        ("/move 3.1 2.1", "None of our units"),
        ("/order co spot banana", 'no target "banana"'),
        ("/order 1/1 fire at 2.2", "open fire by themselves"),
        ("/move 1.1 2.1", "None of our units"),
        ("/order ? ?", "no unit"),
    ],
)
def test_a_doubtful_name_is_refused_with_a_way_on(typed, reason):
    with pytest.raises(Refused, match=reason):
        spelled(typed)


def test_names_are_understood_in_every_language():
    assert spelled("/order primo sergente cerca copertura") == "/order 1sg cover"
    assert spelled("/move plotone 2 verso 1.2") == "/order hq2 platoon_move 1.2"
