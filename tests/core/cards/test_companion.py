import pytest

from core.cards import companion
from core.fof.charts.action_deck import ACTION_CARDS, Mark
from core.fof.charts.hierarchies import EnemyAction, Situation
from core.fof.charts.readings import command_modifiers
from core.fof.charts.terms import Activity, Experience, Letter, Tactic, Vof


def stacked(*numbers):
    """Drawing more than these fails."""
    pile = list(numbers)
    return lambda count: [ACTION_CARDS[pile.pop(0)] for _ in range(count)]


@pytest.mark.parametrize(("activated", "least"), [(True, 1), (False, 0)])
def test_commands_have_a_floor(activated, least):  # F-CMD-2
    terms = command_modifiers(Experience.GREEN, fire=[Vof.HEAVY])

    assert companion.commands(stacked(1), terms, activated=activated).result == least


def test_a_patrol_halves_general_initiative():  # F-3.3.2d; card 1 has initiative 3
    assert companion.general_initiative(stacked(1), patrol=True).result == 1


def test_an_attempt_counts_successes_and_warns_of_a_jam():  # cards 1 and 4 have Crosshairs, and 5 has Jam
    reading = companion.attempt(stacked(1, 4, 5), Mark.CROSSHAIRS, 3)

    assert reading.result == 2 and "Jam came up" in str(reading.verdict[1])


def test_contact():  # F-PC-3; card 5 says Contact
    assert companion.contact(stacked(), Letter.A, Activity.NO_CONTACT).result == "contact"
    assert companion.contact(stacked(1, 5), Letter.C, Activity.ENGAGED).result == "contact"
    assert companion.contact(stacked(1, 2), Letter.C, Activity.ENGAGED).result == "none"


def test_only_a_hit_draws_a_second_card():  # F-DECK-5, F-HIT-2; cards 4, 3 and 5 have ranks 20, 22 and 49
    assert companion.combat(stacked(4, 1), 0, Experience.LINE).result == "hit PL"
    assert companion.combat(stacked(3), 0, Experience.LINE).result == "pin"
    assert companion.combat(stacked(5), 0, Experience.LINE).result == "miss"


def test_an_event_is_chosen_by_a_second_card():  # F-OPEN-2; card 1 has the icon, and card 13 reads 1
    assert companion.event(stacked(1, 13)).result == 1
    assert companion.event(stacked(3)).result == 0


def test_an_impossible_action_is_struck_off():  # F-AI-1; row L4 is N2 R1 F1, and card 31 reads highest
    pinned = Situation(pinned=True)

    assert companion.enemy_activity(stacked(31), pinned, Tactic.HASTY).result == "fall_back"
    assert (
        companion.enemy_activity(stacked(31), pinned, Tactic.HASTY, [EnemyAction.FALL_BACK]).result == "rally"
    )
