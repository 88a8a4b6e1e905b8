from typing import get_args

import pytest

from bot.games.m44.wording import events as wording
from bot.games.m44.wording.luck import luck
from bot.games.m44.wording.report import report
from bot.narration.language import Say
from core.engine.phrase import phrase
from core.m44.cards import Card
from core.m44.dice import Die, Term
from core.m44.events import (
    AnyEvent,
    Assault,
    Battled,
    CardPlayed,
    CardsHandedOut,
    Cause,
    Ending,
    FiguresLost,
    MedalsChanged,
    Merit,
    Moved,
    Tallied,
    Troops,
    TurnBegan,
)
from core.m44.sides import Flank, Side
from core.m44.turn_summary import Motion
from core.m44.unit_kinds import UnitType

TANKS = Troops(Side.ALLIES, UnitType.ARMOR, "C4", 3)
RIFLES = Troops(Side.AXIS, UnitType.INFANTRY, "C5", 4)
TERMS = (Term(3, phrase("range 1"), "M-UNI-2"), Term(-1, phrase("hill"), "M-TER-5"))
MORE = "… and more in the log."
HIT_AND_FLAG = Battled(
    Assault.BATTLE, TANKS, RIFLES, TERMS, (Die.INFANTRY, Die.FLAG), 1, 1, (Die.INFANTRY, Die.GRENADE)
)


@pytest.mark.parametrize("kind", get_args(AnyEvent))
def test_every_event_has_a_sentence(kind):
    assert kind in wording.sentence.registry


def test_every_kind_of_reason_has_words():
    assert set(wording.ASSAULTS) == set(Assault)
    assert set(wording.CAUSES) == set(Cause) - {Cause.HITS}
    assert set(wording.MERITS) == set(Merit)
    assert set(wording.ENDINGS) == set(Ending)
    assert len({str(wording.sentence(Moved(TANKS, motion, ("C5",)))) for motion in Motion}) == len(Motion)


def test_the_log_gives_a_roll_with_all_its_reasons():
    assert str(wording.sentence(HIT_AND_FLAG)) == (
        "Allied armor at C4 attacked Axis infantry at C5 with 2 dice (3 for range 1, -1 hill) "
        "and rolled infantry, flag: 1 hit, 1 flag."
    )


def test_a_report_begins_with_the_card_and_gives_a_battle_one_line():
    happened = [
        TurnBegan(1, Side.ALLIES),
        Moved(Troops(Side.ALLIES, UnitType.ARMOR, "C2", 3), Motion.MOVE, ("C3", "C4")),
        CardPlayed("allies", Card.PROBE_LEFT, Card.PROBE_LEFT),
        HIT_AND_FLAG,
        FiguresLost(RIFLES, 1, Cause.HITS),
        Moved(RIFLES, Motion.RETREAT, ("C6",)),
    ]
    assert report(happened, Say(), 750).splitlines() == [
        "Allies played Probe Left.",
        "Moved: armor C2 → C4.",
        "🎲 Armor C4 → infantry C5, 2 dice (3 for range 1, -1 hill): infantry, flag. "
        "1 hit, 3 left. Driven back to C6.",
    ]


def test_a_long_report_drops_detail_before_it_drops_battles_and_says_so():
    battle = [HIT_AND_FLAG, FiguresLost(RIFLES, 1, Cause.HITS)]
    shorter = report(battle * 10, Say(), 750)
    assert shorter.count("🎲") == 10 and "hill" not in shorter and shorter.endswith(MORE)

    cut = report(battle * 100, Say(), 750)
    assert len(cut) <= 750 and cut.endswith(f"1 hit, 3 left.\n{MORE}")


def test_luck_compares_hits_with_their_expectation():  # M-BAT-7
    # Three of the six faces hit infantry, so six dice are expected to hit three times.
    lucky = Battled(Assault.BATTLE, TANKS, RIFLES, TERMS, (Die.GRENADE,) * 4, 4, 0, HIT_AND_FLAG.hits_on)
    assert [str(line) for line in luck([HIT_AND_FLAG, lucky])] == [
        "Allies: dice 6, hits 5, expected 3.0 (+2.0)."
    ]


def test_a_report_of_two_turns_cuts_the_older_and_keeps_the_newer_whole():
    def turn(side, number):
        troops = Troops(side, UnitType.INFANTRY, "C3", 4)
        return [TurnBegan(number, side), *[Moved(troops, Motion.MOVE, ("C4",))] * 3]

    moves = "Moved: " + ", ".join(["infantry C3 → C4"] * 3) + "."
    story = [*turn(Side.ALLIES, 1), *turn(Side.AXIS, 2)]

    assert report(story, Say(), 200) == f"{moves}\n\n{moves}"
    assert report(story, Say(), 100) == f"3 units moved.\n\n{moves}"


def test_a_report_that_is_cut_keeps_the_card():
    card = CardPlayed("allies", Card.PROBE_LEFT, Card.PROBE_LEFT)
    cut = report([card, *[HIT_AND_FLAG, FiguresLost(RIFLES, 1, Cause.HITS)] * 100], Say(), 200)

    assert len(cut) <= 200 and cut.startswith("Allies played Probe Left.\n🎲") and cut.endswith(MORE)


def test_moves_share_a_line_though_one_wins_a_medal():
    happened = [
        Moved(Troops(Side.ALLIES, UnitType.ARMOR, "C2", 3), Motion.MOVE, ("C3",)),
        MedalsChanged(Side.ALLIES, 1, 1, Merit.OBJECTIVE, "C3"),
        Moved(Troops(Side.ALLIES, UnitType.ARMOR, "D2", 3), Motion.MOVE, ("C4",)),
        HIT_AND_FLAG,
        Moved(TANKS, Motion.MOVE, ("B4",)),
    ]
    moves, medal, battle, after = report(happened, Say(), 750).splitlines()

    assert moves == "Moved: armor C2 → C3, armor D2 → C4."
    assert medal == "🏅 Allies won 1 medal for the objective at C3."
    assert battle.startswith("🎲") and after == "Moved: armor C4 → B4."


@pytest.mark.parametrize(
    ("before", "figures", "told"),
    [(0, 2, "2/3"), (1, 1, "2/3"), (2, 1, "3/3"), (0, 3, "3/3"), (2, 2, "3/3, and 1 over")],
)
def test_a_tally_that_wins_a_medal_is_told_as_full(before, figures, told):  # T-MED-2
    tallied = Tallied(Side.ALLIES, UnitType.TRUCK, figures, (before + figures) % 3)

    assert report([HIT_AND_FLAG, tallied], Say(), 750).endswith(f"Tally {told}.")
    assert str(wording.sentence(tallied)).endswith(f"which reaches {told}.")


def test_a_loss_is_followed_by_its_cause():
    assert str(wording.sentence(FiguresLost(RIFLES, 1, Cause.MINES))) == (
        "Axis infantry at C5 lost 1 figure, with 3 left (mines)."
    )


def test_generals_are_named_from_left_to_right():
    handed_out = CardsHandedOut(("axis-center", "axis-left", "axis-right"))

    assert str(wording.sentence(handed_out)).endswith("left general, center general, right general.")


def test_luck_has_a_decimal_comma_in_italian():
    assert [Say("it")(line) for line in luck([HIT_AND_FLAG])] == [
        "Alleati: dadi 2, colpi 1, attesi 1,0 (+0,0)."
    ]


def test_a_cut_report_of_an_overlord_turn_prefers_its_battles_to_its_cards():
    cards = [CardPlayed(f"allies-{flank}", Card.FIREFIGHT, Card.FIREFIGHT) for flank in ("left", "right")]
    cut = report([*cards, *[HIT_AND_FLAG] * 100], Say(), 200)

    assert "Firefight" not in cut and "🎲" in cut


def test_a_cut_report_keeps_an_early_kill_and_drops_the_late_misses():
    miss = Battled(Assault.BATTLE, TANKS, RIFLES, TERMS, (Die.STAR,) * 2, 0, 0, HIT_AND_FLAG.hits_on)
    kill = [HIT_AND_FLAG, FiguresLost(RIFLES, 4, Cause.HITS)]
    hit = [HIT_AND_FLAG, FiguresLost(RIFLES, 1, Cause.HITS)]

    first, second, more = report([*kill, *hit, *[miss] * 30], Say(), 140).splitlines()
    assert first.endswith("Destroyed!") and second.endswith("1 hit, 3 left.") and more == MORE
    assert "Destroyed!" in report([*kill, *hit * 30], Say(), 140)


def test_a_report_that_drops_a_whole_earlier_turn_says_so():
    battle = [HIT_AND_FLAG, FiguresLost(RIFLES, 1, Cause.HITS)]
    room = len(report(battle, Say(), 750)) + len(MORE) + 1

    cut = report([*battle, TurnBegan(2, Side.AXIS), *battle], Say(), room)
    assert cut == f"{report(battle, Say(), 750)}\n{MORE}"


def test_a_general_names_a_section_of_his_own_two():
    played = CardPlayed("allies-left", Card.ATTACK_LEFT, Card.ATTACK_LEFT, Flank.RIGHT)

    assert str(wording.sentence(played)) == "Allied left general played Attack Left (his right section)."
