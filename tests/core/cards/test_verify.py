import json
import random

import pytest

from core.cards.designs import Design, every_card
from core.cards.piles import Dealer, Piles
from core.cards.record import GameEntry, deck_record, game_record, sealed
from core.cards.verify import verify
from core.engine.chance import KeyedChance, fingerprint
from core.engine.files import BadFile
from core.m44.dice import FACES
from tests.core.cards.forgery import as_file, changed, leaves, other_than, resealed, second_checker

KEY = bytes(range(32))


def game_file():
    chance, pile = KeyedChance(KEY), ["ambush", "barrage", "dig-in"]
    for _ in range(3):
        chance.pick(FACES, "battle die")
        chance.take(pile, "command card")
    entries = [
        GameEntry(turn=1, draws=chance.draws[:2], undone=True),
        GameEntry(turn=2, draws=chance.draws[2:]),
    ]
    return sealed(game_record("m44", "Vallée", KEY, 6, entries, seeded=False))[0]


def deck_file():
    designs = [Design("Rain", 2), Design("Grêle"), Design("Sun", 3)]
    dealer = Dealer(Piles(every_card(designs)), KEY)
    steps = [
        dealer.draw(0, 2),
        dealer.draw(0, 1, to=1),
        dealer.peek(1, 1),
        dealer.shuffle(0),
        dealer.draw(1, 2),
    ]
    return sealed(deck_record("Weather", KEY, designs, steps, ["north", "south"], seeded=False))[0]


@pytest.fixture(params=[game_file, deck_file])
def document(request):
    return json.loads(request.param())


def rejection(document):
    with pytest.raises(AssertionError):
        second_checker(document)
    with pytest.raises(BadFile) as bad:
        verify(as_file(document))
    return str(bad.value)


def picks(document):
    return [path for path in leaves(document) if path[-1] == "result"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_record_is_accepted_however_it_was_saved_again(document, encoding):
    text = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")

    assert verify(text.encode(encoding)).count == 6
    second_checker(document)


def test_a_change_to_any_value_is_rejected(document):
    for path in leaves(document):
        with pytest.raises(BadFile):
            verify(as_file(changed(document, path, other_than)))


def test_a_changed_result_is_found_even_under_a_new_seal(document):
    for counter, path in enumerate(picks(document)):
        assert f"Draw {counter}: the record says" in rejection(resealed(changed(document, path, other_than)))


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda entries: entries[1:], "Draw 0 should come next"),
        (lambda entries: entries[:1] + entries, "Draw 2 should come next"),
        (lambda entries: entries[:-1], "should hold 6 draws"),
    ],
)
def test_gaps_and_repeats_are_found(document, tamper, cause):
    assert cause in rejection(resealed(changed(document, ["entries"], tamper)))


def test_a_wrong_key_is_found(document):
    wrong = {**document, "key": "00" * 32}

    assert "not the one whose hash" in rejection(resealed(wrong))
    assert "the key gives" in rejection(resealed({**wrong, "hash": fingerprint(bytes(32))}))


def test_a_loaded_die_is_found():
    def all_grenades(draw):
        return {**draw, "pool": ["grenade"] * 6, "result": "grenade"}

    forged = changed(json.loads(game_file()), ["entries", 0, "draws", 0], all_grenades)

    assert "battle die's faces" in rejection(resealed(forged))


def test_a_card_slipped_into_a_deck_is_found():
    forged = changed(json.loads(deck_file()), ["entries", 3, "moves", 0, "returned"], lambda _: ["Grêle"] * 2)

    assert "had not left" in rejection(resealed(forged))


def test_a_second_result_cannot_hide_behind_the_first():
    with pytest.raises(BadFile, match="given twice"):
        verify(game_file().replace(b'"result":', b'"result": "star", "result":', 1))


@pytest.mark.parametrize("data", [b"", b"[]", b"{}", b"\xff\xfe\x00", b"[" * 100_000, b"name,count"], ids=len)
def test_other_files_are_refused(data):
    with pytest.raises(BadFile, match="not a record"):
        verify(data)


def test_odd_values_never_crash_the_checker(document):
    choose, paths = random.Random(1), list(leaves(document))
    for _ in range(300):
        path, value = choose.choice(paths), choose.choice([[], {}, -1, 10**30, 0.5, "\ud800", [[]]])
        path = path[: choose.randint(1, len(path))]
        forged = changed(document, path, lambda _, value=value: value)
        with pytest.raises(BadFile):
            verify(as_file(forged))
