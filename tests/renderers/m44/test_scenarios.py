from collections import defaultdict

import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.selfplay import RandomAgent, play_out
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Setup
from core.m44.scenarios import builtin_scenarios
from renderers.m44.sheets import MapSheet, map_sheet


@pytest.mark.parametrize("key", builtin_scenarios())
def test_a_battle_in_progress_is_stored_small_and_drawn_anew(key):
    game, _ = Game.start(MEMOIR, Setup(builtin_scenarios()[key]), SeededChance(1))
    opening = map_sheet(game.view(None)).draw()
    list(play_out(game, defaultdict(lambda: RandomAgent(1)), limit=60))

    stored = msgspec.json.encode(map_sheet(game.view("allies")))
    later = msgspec.json.decode(stored, type=MapSheet).draw()

    assert len(stored) < 20_000
    assert later.size == opening.size
    assert later != opening
