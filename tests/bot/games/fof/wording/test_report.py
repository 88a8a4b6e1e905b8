from bot.games.fof.wording.mission_log import log_sections
from bot.games.fof.wording.report import just_now, report
from bot.narration.language import Say
from core.engine.phrase import phrase
from core.fof import events as e
from core.fof.charts.action_deck import Mark
from core.fof.charts.awards import Award
from core.fof.charts.orders import OrderKind
from core.fof.charts.readings import CombatResult, Drawn, Face
from core.fof.charts.terms import US, Vof
from core.fof.charts.units import Kind
from core.fof.grid import Place
from core.fof.previews import Target
from tests.core.fof.builder import (
    BURST,
    GRENADE,
    HIT,
    HQ_ICON,
    MISS,
    Field,
    anti_tank,
    hit,
    r,
    rank,
)


def lines(field, events=None):
    known = [event for event in events or field.events if event.known_to(None)]
    return report(known, field.view(), Say(), 750).splitlines()


def test_a_defender_is_told_of_shells_that_he_can_still_avoid():  # F-3.2.2
    field = Field(type="defensive")
    field.us("squad", "2.2")
    field.enemy("spotter", "4.2", spotted=False, agency="mortars", missions=2)
    field.refresh().run("3.2.2", BURST, GRENADE, GRENADE)
    called = field.events

    assert lines(field) == ["💥 Enemy shells are on their way to 2.2 (−3)."]
    field.run("3.7.1a")
    assert lines(field, called + field.events) == ["💥 Enemy shells land on 2.2 (−3)."]


def test_a_defender_is_told_of_a_grenade_that_has_yet_to_go_off():  # F-3.2.2
    field = Field(type="defensive")
    field.us("squad", "2.2")
    field.enemy("enemy_mortar", "4.2", spotted=False)
    field.refresh().run("3.2.2", GRENADE, BURST)

    assert lines(field) == ["Grenade on 1/1 at 2.2."]


def test_fire_that_did_harm_is_told_even_if_it_has_stopped():
    field = Field()
    field.us("squad", "2.2")
    field.enemy("enemy_light_mg", "3.2")
    opening = field.refresh().events
    field.run("3.7.2", rank(30), HIT, hit("C"))

    assert not [fire for fire in field.view().fire if fire.side == "enemy"]
    assert "A burst of enemy fire, now over: 3.2 → 2.2 (Automatic weapons)." in lines(
        field, opening + field.events
    )


def test_fire_that_goes_on_is_told_before_what_it_does():
    field = Field()
    field.us("squad", "2.2")
    field.enemy("enemy_light_mg", "3.2")
    opening = field.refresh().events
    field.run("3.7.2", MISS, rank(30))

    assert lines(field, opening + field.events)[-2:] == [
        "🔥 The enemy opens fire: 3.2 → 2.2 (Automatic weapons).",
        "📌 Pinned: E1.",
    ]


def test_a_shot_that_missed_is_told():
    field = Field()
    field.us("m4", "1.2", 4, ready=True)
    field.enemy("stug", "4.2", moved_or_fired=True)
    field.refresh().run("3.6").do("tank1 shoot e1", anti_tank(9))

    assert lines(field) == ["▸ Anti-tank shot: TANK1 → E1.", "TANK1 shoots at E1 (enemy StuG): Missed."]


def test_like_awards_are_added_up():
    assert lines(Field(), [e.Awarded(Award.CLEARED, 1)] * 7) == ["⭐ Points: Card cleared +7."]


def test_an_event_that_is_none_is_no_news():
    field = Field(type="defensive")
    field.us("squad", "2.2")
    field.refresh().run("3.1", HQ_ICON, r(6, 10))

    assert field.one(e.FriendlyEventChecked).happened == "quiet"
    assert lines(field) == []
    assert "Events" not in "".join(log_sections(field.view(), Say()))


def test_fire_on_our_own_troops_is_told():  # F-FIRE-5
    field = Field()
    field.us("squad", "1.2")
    field.us("squad", "2.1")
    field.enemy("spotter", "3.2")
    field.impulse().do("/move 2/1 2.2")

    assert lines(field)[-1] == "⚠️ Our own fire from 1.2 is falling on our troops on 2.2."


def test_hits_share_a_line_and_name_the_teams_that_they_leave():  # F-HIT-2
    field = Field()
    field.us("squad", "2.2")
    field.us("squad", "2.2")
    field.enemy("enemy_light_mg", "3.2")
    field.refresh().run("3.7.2", HIT, hit("L"), HIT, hit("C"), MISS)

    assert "🩸 Hit on 2.2: 1/1 loses 1 step (Litter Team T1), 2/1 loses 1 step (Casualty)." in lines(field)


def test_a_pin_that_is_already_over_is_not_reported_as_a_pin():
    field = Field()
    field.us("squad", "2.2")
    squad = e.Who("1/1", Kind.SQUAD, US, Place(2, 2))
    pinned = e.CombatResolved(squad, Vof.SMALL_ARMS, (), 0, CombatResult.PIN, was_pinned=False)

    assert lines(field.refresh(), [pinned, e.Unpinned(squad)]) == ["No longer pinned: 1/1."]


def test_orders_of_one_kind_share_a_line():
    field = Field()
    field.us("squad", "1.1")
    field.us("squad", "1.2")
    field.impulse()
    first = field.do("/move 1/1 2.1").events

    assert lines(field, first + field.do("/move 2/1 2.2").events) == ["▸ Move: 1/1 → 2.1, 2/1 → 2.2."]


def test_a_failed_attempt_says_what_it_needed():  # F-MOV-5
    field = Field()
    field.us("squad", "1.2")
    squad = e.Who("1/1", Kind.SQUAD, US, Place(1, 2))
    events = [
        e.OrderGiven(OrderKind.SEEK_COVER, None, squad, Target(), 1),
        e.Attempted(OrderKind.SEEK_COVER, squad, Mark.COVER, False, cards=(Drawn(3, Face.WORD, "rally"),)),
    ]

    told = just_now(events, field.refresh().view(), Say(), 750)

    assert told == "▸ 1/1: Seek cover.\n❌ It fails. Needed: Cover. Drawn: Rally."


def test_a_squad_that_breaks_up_names_the_team_that_its_last_step_becomes():  # F-HIT-2
    field = Field()
    field.us("squad", "2.2")
    field.enemy("enemy_light_mg", "3.2")
    field.refresh().run("3.7.2", HIT, hit("CP"), MISS)

    assert "🩸 Hit on 2.2: 1/1 breaks up (Casualty, Paralyzed Team T1, Fire Team T2)." in lines(field)


def test_a_jammed_gun_of_ours_outlasts_the_points_in_a_cut_report():
    field = Field()
    gun = field.us("light_mg", "1.2")
    field.refresh()
    when = {"phase": field.view().phase}
    happened = [e.Awarded(Award.DEFENCE, 10, **when), e.UnitChanged(gun.who, e.Change.JAMMED, **when)]

    happened += [e.Adjusted(phrase("{name}", name=str(number) * 30), **when) for number in range(4)]

    kept, more = report(happened, field.view(), Say(), 60).splitlines()
    assert gun.tag.upper() in kept and "5" in more


def test_a_unit_that_is_destroyed_is_not_just_a_casualty():  # F-HIT-2
    field = Field()
    field.us("squad", "2.2"), field.enemy("enemy_light_mg", "3.2")

    field.refresh().run("3.7.2", MISS, HIT, hit("C"))

    assert lines(field) == ["🎯 Enemy hit: E1 is wiped out."]


def test_each_turn_is_told_in_order_under_its_own_heading():  # F-3.0
    field = Field()
    field.us("squad", "1.2"), field.enemy("enemy_light_mg", "4.2", load={"mg_ammo": 6})
    happened = field.impulse().do("/move 1/1 2.2").events
    happened += field.run("3.7.2", HIT, hit("C"), MISS).events + field.run("3.8").events
    happened += field.run("3.1", HQ_ICON, r(5, 10)).events

    assert [line[:12] for line in lines(field, happened)][:5] == [
        "— Turn 2 —",
        "▸ Move: 1/1 ",
        "🔥 The enemy ",
        "🩸 Hit on 2.2",
        "— Turn 3 —",
    ]


def test_a_blow_that_leaves_no_line_of_fire_is_told_before_its_hit():  # F-WPN-2
    field = Field()
    field.us("squad", "2.2")
    field["2.2"].near_miss = True
    field.run("3.7.2", HIT, hit("C"))

    assert lines(field) == ["💥 Grenade miss on 2.2.", "🩸 Hit on 2.2: 1/1 loses 1 step (Casualty)."]
