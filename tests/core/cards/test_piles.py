import random

import pytest

from core.cards.designs import Builtin, Design, builtin_designs, every_card, unique_names
from core.cards.piles import Dealer, Deed, Piles
from core.cards.record import deck_record, sealed
from core.cards.verify import verify
from core.fof.charts.action_deck import RESHUFFLE

KEY = bytes(range(32))


@pytest.mark.parametrize(
    ("deck", "size"),
    [
        ("m44", 60),
        ("m44-breakthrough", 80),
        ("fof-action", 51),
        ("fof-terrain", 55),
        ("poker", 52),
        ("poker-jokers", 54),
    ],
)
def test_sizes(deck, size):  # M-DECK-1, X-BRK-2, F-DECK-1, F-TER-1
    assert len(every_card(builtin_designs(Builtin(deck)))) == size


def test_designs_of_one_name_are_told_apart():
    designs = [Design("A"), Design("A"), Design("A (2)"), Design("A")]

    assert unique_names(designs) == ["A", "A (3)", "A (2)", "A (4)"]


def test_what_was_peeked_at_is_drawn_next():
    dealer = Dealer(Piles(list(range(1, 53))), KEY)

    assert dealer.peek(0, 3).cards == dealer.peek(1, 3).cards == dealer.draw(0, 3).cards


def test_reshuffle_is_replaced_and_then_all_51_are_shuffled():  # F-DECK-1
    piles = Piles(list(range(4, 51)), top=[1, RESHUFFLE, 2], face_up=[3])

    step = Dealer(piles, KEY, action_deck=True).draw(0, 2)

    assert step.cards == (1, 2) and step.reshuffled
    assert piles.pile == list(range(1, 52)) and not piles.discarded


def test_an_action_pile_that_runs_out_is_refilled_without_the_present_draw():  # F-DECK-1
    piles = Piles([1, RESHUFFLE], face_up=list(range(2, 51)))

    cards = Dealer(piles, KEY, action_deck=True).draw(0, 50).cards

    assert cards[0] == 1 and sorted(cards) == list(range(1, 51))


@pytest.mark.parametrize("deck", [Builtin.M44, Builtin.FOF_ACTION, Builtin.FOF_TERRAIN])
def test_no_card_is_lost_or_doubled_and_the_record_holds(deck):
    designs, choose = builtin_designs(deck), random.Random(1)
    piles = Piles(every_card(designs))
    dealer, steps = Dealer(piles, KEY, action_deck=deck is Builtin.FOF_ACTION), []
    for _ in range(1500):
        by, count, deed = choose.randrange(2), choose.randint(1, 7), choose.choice(list(Deed))
        if deed in (Deed.DRAW, Deed.TAKE, Deed.DEAL):
            to = {Deed.TAKE: by, Deed.DEAL: 1 - by}.get(deed)
            steps += [dealer.draw(by, count, to)] if count <= dealer.drawable else []
        elif deed is Deed.PEEK:
            steps += [dealer.peek(by, count)] if count <= piles.left else []
        elif deed is Deed.SHUFFLE:
            steps.append(dealer.shuffle(by))
        elif deed is Deed.RETURN_FACE_UP:
            steps.append(dealer.return_face_up(by, piles.face_up[:count]))
        elif cards := piles.hand(by)[:count]:
            steps.append(dealer.from_hand(deed, by, cards, 1 - by if deed is Deed.PASS else None))
        everywhere = [piles.pile, piles.top, piles.face_up, piles.face_down, *piles.hands.values()]
        assert sorted(card for cards in everywhere for card in cards) == every_card(designs)

    data, _ = sealed(deck_record("Test", KEY, designs, steps, ["north", "south"], seeded=False))
    assert verify(data).count == piles.counter > 500
