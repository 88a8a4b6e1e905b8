from collections import Counter
from statistics import mean

import pytest

from core.engine.chance import SeededChance
from core.fof.charts import readings
from core.fof.charts.action_deck import ACTION_CARDS, RESHUFFLE, ActionDeck, Mark
from core.fof.charts.terms import Activity, Experience, Letter
from core.fof.charts.terrain import COVERS, TERRAIN
from core.fof.theatre import Theatre
from tests.core.fof.builder import BURST, GRENADE, JAM, SHORT, TRIPLE_BURST, Script

TERRAIN_DECK = Theatre().terrain_deck()
CARDS = list(ACTION_CARDS.values())


def test_command_numbers():  # F-DECK-3
    pairs = [(6, 4), (5, 4), (5, 3), (4, 3), (4, 2), (3, 2), (3, 1), (2, 1), (1, 0)]
    expected = dict(zip(pairs, [2, 2, 6, 6, 8, 10, 2, 10, 4], strict=True))

    assert Counter((card.activated, card.initiative) for card in CARDS) == expected
    assert (mean(card.activated for card in CARDS), mean(card.initiative for card in CARDS)) == (3.36, 2)


def test_words_icons_and_anti_tank_numbers():  # F-DECK-4
    icons = {
        "crosshairs": 14,
        "grenade": 10,
        "infiltrate": 10,
        "burst": 10,
        "triple_burst": 4,
        "jam": 1,
        "short": 1,
    }

    assert Counter(card.word for card in CARDS) == {"rally": 15, "cover": 12, "contact": 7, None: 16}
    assert Counter(card.icon for card in CARDS) == icons
    assert sum(card.higher_hq for card in CARDS) == 12
    assert Counter(card.anti_tank for card in CARDS) == dict.fromkeys(range(10), 5)
    shown = [readings.shows(ACTION_CARDS[number], Mark.BURST) for number in (BURST, TRIPLE_BURST, SHORT, JAM)]
    assert shown == [True, True, True, False]


def test_combat_results():  # F-DECK-5
    counts = [Counter(readings.combat_result(card, ncm) for card in CARDS) for ncm in range(-4, 7)]

    assert [count["hit"] for count in counts] == [40, 35, 30, 25, 20, 15, 10, 5, 3, 2, 1]
    assert [count["pin"] for count in counts] == [9, 13, 17, 20, 20, 20, 20, 20, 17, 13, 10]
    assert [count["miss"] for count in counts] == [1, 2, 3, 5, 10, 15, 20, 25, 30, 35, 39]


@pytest.mark.parametrize(
    ("experience", "counts"),
    [
        (Experience.VETERAN, "1 2 2 3 3 3 4 3 3 4 5 5 4 5 3"),
        (Experience.LINE, "1 2 3 2 3 4 3 3 3 4 6 6 4 4 2"),
        (Experience.GREEN, "2 3 2 2 5 3 3 5 4 3 6 6 3 2 1"),
    ],
)
def test_hit_effects(experience, counts):  # F-DECK-6
    letters = ["CC", "CP", "CL", "CF", "PC", "LC", "FC", "PP", "PL", "PF", "C", "P", "L", "F", "A"]

    found = Counter("".join(readings.hit_effects(card, experience)) for card in CARDS)

    assert found == dict(zip(letters, map(int, counts.split()), strict=True))


@pytest.mark.parametrize("size", range(2, 13))
def test_random_numbers_are_as_even_as_fifty_cards_allow(size):  # F-DECK-7
    counts = Counter(readings.random_number(card, size) for card in CARDS)

    assert sorted(counts) == list(range(1, size + 1))
    assert max(counts.values()) - min(counts.values()) <= 1


def test_each_field_was_shuffled_on_its_own():  # F-DECK-2
    fields = ("activated", "anti_tank", "combat_rank", "random_rank")
    orders = {tuple(sorted(ACTION_CARDS, key=lambda n: getattr(ACTION_CARDS[n], field))) for field in fields}

    assert len(orders | {tuple(ACTION_CARDS)}) == len(fields) + 1
    assert (
        sorted(card.combat_rank for card in CARDS)
        == sorted(card.random_rank for card in CARDS)
        == [*range(1, 51)]
    )


def test_reshuffle_is_replaced_and_shuffles_only_after_the_draw():  # F-DECK-1
    deck, chance = ActionDeck.fresh(), Script()
    chance.cards = [GRENADE, RESHUFFLE, BURST]

    assert [card.number for card in deck.draw(chance, 2, "test")] == [GRENADE, BURST]
    assert len(deck.pile) == 48
    assert deck.finish()
    assert sorted(deck.pile) == list(range(1, 52))


def test_an_empty_pile_takes_the_discards_but_not_the_current_draw():  # F-DECK-1
    deck = ActionDeck([7, RESHUFFLE], [number for number in ACTION_CARDS if number != 7])

    drawn = [card.number for card in deck.draw(SeededChance(1), 50, "test")]

    assert sorted(drawn) == list(ACTION_CARDS)


def test_chances_of_success():  # F-GEN-3
    assert readings.success_chance(Mark.GRENADE, 2) == pytest.approx(1 - 40 / 50 * 39 / 49)
    assert readings.success_chance(Mark.CROSSHAIRS, 2, Mark.JAM) == pytest.approx(
        (49 * 48 - 35 * 34) / (50 * 49)
    )


def test_cards_to_draw_for_contact():  # F-PC-3
    table = [[readings.contact_cards(letter, level) for level in Activity] for letter in Letter]

    assert table == [[0, 7, 5, 3], [0, 5, 3, 2], [4, 3, 2, 1]]


def test_the_terrain_deck():  # F-TER-1
    rows = Counter(
        (t.kind, t.high, t.low, len(t.light), t.cover_limit, t.cover_draw, t.burst, t.going)
        for t in (TERRAIN[design] for design in TERRAIN_DECK if design != "hill")
    )

    assert (len(TERRAIN_DECK), TERRAIN_DECK.count("hill")) == (55, 6)
    assert rows == {
        ("fields", 0, 0, 8, 1, 2, 0, "free"): 4,
        ("orchard", 1, 1, 0, 2, 3, -1, "free"): 8,
        ("woods", 2, 2, 0, 3, 4, -1, "no"): 8,
        ("marsh", 1, 1, 0, 1, 2, 1, "no"): 2,
        ("gully", 2, 1, 2, 1, 3, 0, "no"): 4,
        ("hedgerow", 2, 2, 0, 2, 4, 0, "slow"): 2,
        ("hedgerow", 2, 1, 2, 2, 4, 0, "slow"): 4,
        ("hedgerow", 2, 1, 3, 2, 4, 0, "slow"): 4,
        ("hedgerow", 2, 1, 5, 2, 4, 0, "slow"): 2,
        ("farm", 2, 2, 0, 1, 3, 0, "slow"): 5,
        ("village", 3, 3, 0, 3, 4, 0, "slow"): 4,
        ("church", 3, 3, 0, 1, 3, 0, "slow"): 1,
        ("cemetery", 1, 1, 8, 1, 3, 0, "slow"): 1,
    }
    tall = Counter(TERRAIN[design].kind for design in TERRAIN_DECK if TERRAIN[design].upper_storey)
    assert tall == {"farm": 1, "village": 2, "church": 1}


def test_cover_values():  # F-TER-4 F-TER-8
    assert [cover.value for cover in COVERS.values()] == [1, 1, 2, 3, 4, 3, 2, 3, 1]
    assert [kind for kind, cover in COVERS.items() if cover.fieldwork] == [
        "trench",
        "bunker",
        "pillbox",
        "deep_bunker",
    ]


@pytest.mark.parametrize(
    ("design", "found"),
    [
        ("village", "SSSSLLbb"),
        ("farm", "SSLLbbbb"),
        ("church", "SSSSSSbb"),
        ("cemetery", "SLLbbbbb"),
        ("woods", "b" * 8),
    ],
)
def test_buildings(design, found):  # F-TER-5
    letters = {"strong_building": "S", "light_building": "L", "basic": "b"}

    assert "".join(letters[TERRAIN[design].cover_found(number)] for number in range(1, 9)) == found
