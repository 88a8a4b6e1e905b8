"""What no battle can be set up with, and what only just can."""

import pytest

from tests.core.m44.files.samples import load, problems, toml

TRACK = 'railways = [["B5", "C5", "D5", "E5"]]'
SEA = 'face = "beach"'


def placed(keys, rest="", at="C5"):
    return toml(rest, f'{{ at = "{at}", side = "allies", {keys} }}')


def ruled(rule, rest=""):
    return toml(f"{rest}\n[rules]\n{rule}")


def train(keys):
    return placed(f'type = "supply-train", {keys}', TRACK)


@pytest.mark.parametrize(
    ("rule", "words", "faulty", "sound"),
    [
        ("T-UNI-2", "not 4", placed('type = "truck", figures = 4'), placed('type = "truck", figures = 3')),
        ("T-UNI-2", "not 0", placed('type = "truck", figures = 0'), placed('type = "truck", figures = 1')),
        ("X-UNI-9", "not 4", *(placed(f'type = "half-track", figures = {n}') for n in (4, 3))),
        ("X-UNI-9", "not 0", *(placed(f'type = "half-track", figures = {n}') for n in (0, 1))),
        ("M-SET-2", "not 10", placed("figures = 10"), placed("figures = 9")),
        ("M-SET-2", "not 0", placed("figures = 0"), placed("figures = 1")),
        ("M-SET-2", "losses (4)", placed("losses = 4"), placed("losses = 3")),
        ("M-SET-2", "losses (5)", placed("losses = 5"), placed("losses = 0")),
        ("T-BOAT-1", "Only infantry", placed('type = "armor", boats = true'), placed("boats = true")),
        ("T-HERO-1", "only to infantry", placed('type = "armor", leader = true'), placed("leader = true")),
        (
            "T-LC-1",
            "only a ground unit",
            *(placed(f'type = "{kind}", landing_craft = true', SEA, "C1") for kind in ("airplane", "gun")),
        ),
        ("X-UNI-16", "ocean", placed('type = "destroyer"', SEA), placed('type = "destroyer"', SEA, "C1")),
        ("T-TRN-1", "Only a train", placed('car = "D5"', TRACK), train('car = "D5"')),
        ("T-TRN-1", "Only a train", placed('rear = "W"', TRACK), train('rear = "W"')),
        ("T-TRN-1", "next to its locomotive", train('car = "E5"'), train('car = "B5"')),
        ("T-TRN-3", "on a railway", train('car = "C6"'), train('car = "B5"')),
        (
            "T-TRN-3",
            "on a railway",
            *(placed('type = "train"', f'[terrain]\n{kind} = ["C5"]') for kind in ("road", "station")),
        ),
        (
            "T-TRN-3",
            "on a railway",
            *(placed('type = "train"', f'[obstacles]\nrailway-bridge = ["{at}"]') for at in ("D5", "C5")),
        ),
        ("T-TRN-6", "one on each piece", placed('passengers = ["armor"]'), train('passengers = ["armor"]')),
        (
            "T-TRN-6",
            "one on each piece",
            *(train(f'{car}passengers = ["armor", "armor"]') for car in ("", 'car = "D5", ')),
        ),
        (
            "T-TRN-6",
            "one on each piece",
            *(train(f'car = "D5", passengers = {["armor"] * n}') for n in (3, 2)),
        ),
        ("T-TRN-6", "infantry and armor", train('passengers = ["gun"]'), train('passengers = ["cavalry"]')),
        ("T-ACT-5", "reinforcement", train('passengers = ["truck"]'), train("passengers = []")),
        ("M-BRD-10", "2 units", toml(TRACK, *['{ at = "C5", side = "axis" }'] * 2), toml(TRACK)),
        (
            "M-TER-8",
            "in the water",
            *(
                toml(f'[terrain]\nriver = ["A1"]\n{kind}')
                for kind in ('wire = ["A1"]\nbridge = ["B1"]', 'ford = ["A1"]')
            ),
        ),
        (
            "M-TER-8",
            "in the water",
            *(placed(f"boats = {has}", '[terrain]\nriver = ["C5"]') for has in ("false", "true")),
        ),
        (
            "T-REI-2",
            "Only ground units",
            *(ruled(f'reinforcements = [{{ side = "axis", units = ["{u}"] }}]') for u in ("ship", "gun")),
        ),
        (
            "X-ABT-1",
            "Only armor",
            *(ruled(f'armor_breakthrough = {{ side = "axis", units = ["{u}"] }}') for u in ("gun", "tiger")),
        ),
        (
            "M-MED-12",
            "G5: The objective needs 3",
            *(toml(f'sudden_death = [{{ at = "G5 H5", side = "axis", needed = {n} }}]') for n in (3, 2)),
        ),
        (
            "M-MED-14",
            "no exit",
            *(
                ruled('must_exit = { side = "axis", units = 1 }', f'exits = [{{ at = "G1", side = "{s}" }}]')
                for s in ("allies", "axis")
            ),
        ),
        (
            "X-MINE-1",
            "only one minefield",
            *(toml(f'minefields = [{{ at = "G5" }}, {{ at = "{at}" }}]') for at in ("G5", "H5")),
        ),
        ("X-OVL-6", "at least 2", *(toml(f'board = "overlord"\ncards = {n}') for n in (1, 2))),
        ("X-RUS-2", "at least 2", *(ruled('commissar = "axis"', f"cards = {n}") for n in (1, 2))),
        (
            "X-RUS-2",
            "at least 2",
            *(ruled(f'commissar = "{side}"', "cards = { axis = 1 }") for side in ("axis", "allies")),
        ),
        (
            "M-SET-3",
            "2 cards are listed",
            *(toml(f'cards = {n}\n[practice]\nhands.axis = ["Ambush", "Barrage"]') for n in (1, 2)),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_set_up_is_refused_only_past_the_limit_of_its_rule(rule, words, faulty, sound):
    [problem] = problems(faulty)

    assert words in problem and problem.endswith(f"({rule})")
    assert load(sound).units


@pytest.mark.parametrize(
    "rule",
    ['paradrops = [{ side = "axis", units = 1 }]', 'reinforcements = [{ side = "axis", units = "gun" }]'],
)
def test_a_side_may_start_with_all_its_units_still_to_come(rule):  # M-MED-3
    assert len(load(f'units = [{{ at = "A1", side = "allies" }}]\n[rules]\n{rule}'.encode()).units) == 1


def test_a_unit_that_could_not_be_read_is_not_also_reported_as_missing():
    [problem] = problems(b'units = [{ at = "A1", side = "allies" }, { at = "Z9", side = "axis" }]')

    assert "Z9" in problem
