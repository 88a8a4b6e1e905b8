"""Stars, questions and the list of what is not enforced. The sentences are ours."""

import pytest

from core.m44.files.switches import apply_switches, stars_of, still_not_enforced, with_stars
from tests.core.m44.files.samples import hexagon, load, m44

MAP = (
    *(hexagon(name, terrain="hills") for name in ("B6", "C6", "H8")),
    *(hexagon(name, terrain="buildings") for name in ("F4", "G4", "H4")),
    hexagon("J7", terrain="river"),
    hexagon("K7", "medal1", terrain="river", rect_terrain="bridge"),
    hexagon("E7", unit="tankger"),
    hexagon("L2", terrain="woods"),
)


def saying(text, language="en", *more):
    return load(m44(*MAP, *more, text={language: {"rules": text}}))


def starred(scenario):
    return " ".join(
        f"{star.switch}?" if star.question else " ".join(star.keys) for star in stars_of(scenario)
    )


@pytest.mark.parametrize(
    ("language", "text", "stars"),
    [
        ("en", "Put both Air Sortie cards in the deck.", ""),
        ("de", "Ist der Stapel verbraucht, gewinnt die Achse.", "deck.axis"),
        ("en", "If the deck runs out and the Allies have not won, the Axis wins.", "deck.axis"),
        ("en", "Axis units that leave by the Allied baseline each score a medal.", "exit.axis.far"),
        ("en", "Before the Axis's first turn, the Allies drop three units.", "paradrop.allies.3"),
        ("en", "The river is impassable.", ""),
        ("en", "The hills north of the pass are impassable.", "impassable?"),
        ("en", "All hills are impassable (Terrain 11 - Cliffs & Sea Bluffs).", "impassable.all"),
        ("en", "Once won, the medal keeps counting even if the unit leaves.", "permanent.all"),
        ("en", "The Allies win at once if they hold two hexes of the town.", "sudden.allies.2.f4"),  # X-SCN-5
        (
            "en",
            "If Allied units occupy 3 town hexes at the end of their turn, they win.",
            "sudden.allies.3.f4.e",
        ),
        ("en", "While the Allies hold the hill, their Recon cards may call an air strike.", "air-strikes?"),
        ("en", "Soviet command rules are not in effect.", ""),
        ("en", "The hills are not steep.", ""),
        ("en", "Blitz rules are in effect, but Allied armor moves as usual.", "blitz?"),
        ("en", "The Axis scores no medals for eliminating Allied units.", "no-medals.axis"),  # X-SCN-1
        ("en", "Any hex beside the river is a medal objective for the Axis.", "goal.axis.banks"),  # X-SCN-6
        ("en", "Remove the Air Power card from the deck.", "remove.air"),  # X-SCN-8
        ("en", "The Axis player may not play the Air Power card.", "bar.axis.air"),  # X-SCN-9
        (
            "fr",
            "Le joueur allié joue la carte Attaque aérienne comme un Barrage.",
            "swap.allies.air.barrage",
        ),  # X-SCN-10
        ("en", "Axis armor cannot be ordered until turn 3.", "wait.axis.armor.t3"),  # X-SCN-13
        ("en", "Forests are impassable to armor.", "closed.both.armor.forests"),  # X-SCN-15
        ("it", "Il fiume è guadabile e vale come un guado.", "fords.all"),  # X-SCN-16
        ("en", "General Winter strikes the Axis.", "frost.axis"),  # X-SCN-17
        ("de", "Es gelten die Regeln für Winterwetter.", "winter.on"),  # X-SCN-18
        ("en", "Air Power is played as Artillery Bombard: guns may move 3 hexes.", "no-air.on"),
        ("en", "Air strikes and blitz rules are in effect.", "blitz.on"),
        ("en", "The Allied player takes 4 figures and drops them on the board.", "paradrop.allies.4"),
        ("en", "Hills are impassable, and block line of sight.", "impassable.all"),
        ("en", "Moving up onto a hill is a 2 hex move.", "steep.all"),
        ("en", "The 3 town hexes give a medal to whoever holds the majority.", "majority.both.1.f4"),
        ("en", "The Allied player must capture the bridge to win.", "compulsory.all"),  # X-SCN-2
        ("es", "Las colinas no son steep hills.", ""),
    ],
)
def test_what_a_sentence_asks_for(language, text, stars):  # X-GEN-1
    scenario = saying(text, language)

    assert starred(scenario) == stars
    assert all(star.quote == text for star in stars_of(scenario))


def test_nothing_is_starred_that_the_data_has():
    marked = hexagon("A8", terrain={"name": "hills", "behavior": "IMPASSABLE_HILL"})
    scenario = saying("The hills are impassable.", "en", marked)

    assert (starred(scenario), still_not_enforced(scenario)) == ("", ())


def test_a_sentence_is_listed_until_its_switch_is_on():
    scenario = saying("The bridge is a medal objective for the Allies. The hills are steep.")

    assert still_not_enforced(scenario) == ("The hills are steep.",)
    assert still_not_enforced(scenario, with_stars(scenario)) == ()


@pytest.mark.parametrize(
    "text",
    [
        "Allied engineers may sabotage the dam.",  # X-SCN-19
        "Night attack and sabotage rules are in effect.",  # X-SCN-19
        "The bridge is a medal objective for the Axis.",
        "The bridge is an objective worth 3 medals.",
        "Night rules apply, and no artillery may move.",
        "The hills north of the pass are impassable.",
        "Air rules are in effect.",
        "The church bell is haunted.",
        "The Allies must exit at least 2 units to win.",  # M-MED-14, on a map with no exit
        "Only armor units may exit.",  # X-SCN-4, likewise
        "The Axis player may play the Their Finest Hour card as Barrage.",  # X-SCN-10
        "The Axis player is subject to commissar rules.",
    ],
)
def test_what_is_not_played_stays_listed(text):
    scenario = saying(text)

    assert still_not_enforced(scenario, with_stars(scenario)) == (text,)


MORE = (
    hexagon("A5", terrain="river", rect_terrain={"name": "bridge", "behavior": "CAN_BE_BLOWN"}),
    hexagon("C8", terrain={"name": "buildings", "properties": {"isImpassable": {"AXIS": True}}}),
    hexagon("A9", {"name": "tag4", "side": "ALLIES"}),
    hexagon("D5", {"name": "tag3", "side": "ALLIES"}),
)
OPTIONS = {
    "smoke_screen": "ALLIES",
    "airdrop": {"side": "ALLIES", "nbr_units": 4},
    "blowbridge_opt2": {"side": "ALLIES"},
    "must_have_unit_exit": {"side": "ALLIES", "min_nbr_units": 2},
    "night_visibility_rules": True,
    "air_strikes_rules": "AXIS",
    "armor_breakthrough_rules": {"ALLIES": {"nbr_units": 2}},
    "deck_reshuffling": False,
}
SUDDEN = [{"group_sudden_death": {"side": "ALLIES", "number": 2, "group": ["F4", "G4", "H4"]}}]


def with_data(text):
    return load(m44(*MAP, *MORE, text={"en": {"rules": text}}, options=OPTIONS, victory_conditions=SUDDEN))


@pytest.mark.parametrize(
    ("text", "as_the_data", "otherwise"),
    [
        ("The {} player lays a smoke screen.", "Allied", "Axis"),
        ("The {} player drops 4 units.", "Allied", "Axis"),
        ("The Allied player drops {} units.", 4, 6),
        ("The {} player may blow up the bridge.", "Allied", "Axis"),
        ("The {} player lays the minefields.", "Allied", "Axis"),
        ("The {} must exit at least 2 units to win.", "Allies", "Axis"),
        ("The Allies must exit at least {} units to win.", 2, 3),
        ("{} are impassable to the Axis.", "Towns", "Forests"),
        ("Towns are impassable to the {}.", "Axis", "Allies"),
        ("{} rules are in effect.", "Night", "Reverse night"),
        ("The Axis may call air strikes with Recon cards{}.", "", " while it holds the hill"),
        ("Allied armor breakthrough with {} units.", 2, 4),
        ("The Allies win at once if they hold {} town hexes.", 2, 3),
        ("If the deck runs out, the {} player wins.", "Axis", "Allied"),
    ],
)
def test_a_sentence_counts_as_enforced_only_if_the_data_agrees(text, as_the_data, otherwise):  # X-GEN-1
    assert still_not_enforced(with_data(text.format(as_the_data))) == ()
    assert still_not_enforced(with_data(text.format(otherwise))) == (text.format(otherwise),)


def test_the_text_says_who_wins_when_the_deck_runs_out():  # M-SET-5
    scenario = with_data("If the deck runs out, the Allies win.")

    assert apply_switches(scenario, with_stars(scenario)).rules.wins_on_empty_deck == "allies"
