"""What is done with a deck in front of everyone."""

import math
from collections.abc import Sequence

from bot.chat import FORGOTTEN, Button, File, Message, Person
from bot.commands.call import Call
from bot.commands.decks.arguments import deck_and_count, deck_here, key_for, named_in_part, require_here
from bot.commands.decks.open_deck import OpenDeck
from bot.games.cards.wording import steps as told
from bot.narration.layout import lines, paragraphs
from bot.narration.people import names
from core.cards.designs import every_card
from core.cards.piles import Deed, Piles
from core.cards.record import deck_record, sealed
from core.engine.phrase import phrase
from core.engine.refusal import Refused

_STEPS_A_PAGE = 15


def draw(call: Call, words: Sequence[str]) -> None:
    deck, count = deck_and_count(call, words)
    count = 1 if count is None else count
    require_here(deck).require(count, deck.dealer.drawable)
    step = deck.dealer.draw(deck.me, count)
    deck.announce(step)
    call.data.update(deck=deck.stored.name, cards=deck.faces.english(step.cards), reshuffled=step.reshuffled)


def shuffle(call: Call, words: Sequence[str]) -> None:
    deck = deck_here(call, words)
    deck.announce(deck.dealer.shuffle(deck.me))


def join(call: Call, words: Sequence[str]) -> None:
    deck = deck_here(call, words)
    deck.enrol(call.person)
    deck.save()
    present = [person for person in deck.state.people if not person.is_forgotten]
    # In a Telegram group the menu is everyone's, so it must stay for the next to join.
    _menu(call, deck, call.say(phrase("Dealt in: {names}.", names=names(present))))


def count(call: Call, words: Sequence[str]) -> None:
    _menu(call, deck_here(call, words))


def _menu(call: Call, deck: OpenDeck, news: str = "") -> None:
    say, piles = call.say, deck.piles
    verbs = [
        (phrase("Take a card"), "take"),
        (phrase("My hand"), "hand"),
        (phrase("Deal"), "deal"),
        (phrase("Deal me in"), "join"),
        (phrase("Peek"), "peek"),
        *([(phrase("Put back"), "undraw")] if piles.face_up else []),
        (phrase("Shuffle"), "shuffle"),
        (phrase("History"), "history"),
        (phrase("Reset"), "reset ask"),
        (phrase("Export"), "export"),
        *([] if deck.builtin else [(phrase("Delete"), "delete ask")]),
    ]
    call.answer(
        Message(
            title=deck.title,
            text=paragraphs(news, lines(*map(say, told.counts(piles, deck.players))), deck.hash_line()),
            buttons=(
                Button(say(phrase("Draw")), f"/draw {deck.stored.name}", primary=True),
                *(deck.button(label, verb) for label, verb in verbs),
            ),
            navigation=(Button(say(phrase("Other decks")), "/deck list"),),
        )
    )
    hands = {deck.players[player]: len(hand) for player, hand in piles.hands.items()}
    call.data.update(deck=deck.stored.name, left=piles.left, discarded=piles.discarded, hands=hands)


def history(call: Call, words: Sequence[str]) -> None:
    """The newest page first."""
    deck, say = deck_here(call, words), call.say
    pages = max(1, math.ceil(deck.state.steps / _STEPS_A_PAGE))
    page = min(max(call.page, 1), pages)
    last = deck.state.steps - (page - 1) * _STEPS_A_PAGE
    after, players = max(0, last - _STEPS_A_PAGE), deck.players
    text = [
        lines(
            f"{number}. {say(told.told(step, players, deck.faces.names))}",
            say(told.RESHUFFLED) if step.reshuffled else "",
        )
        for number, step in enumerate(call.tx.decks.steps(deck.stored, after, last - after), after + 1)
    ]
    earlier = [deck.button(phrase("Earlier"), f"history page={page + 1}")] if page < pages else []
    call.answer(
        Message(
            title=deck.title,
            text=lines(*text) or say(phrase("Nothing has been drawn since the last reset.")),
            navigation=(*earlier, deck.button(phrase("◂ Back"), "count")),
        )
    )


def reset(call: Call, words: Sequence[str]) -> None:
    """Every hand is gathered in first, so the key gives away no card that is still held."""
    words, sure = split_consent(words)
    deck = deck_here(call, words)
    if call.tx.places.community(call.request.place).only_admins_reset_decks and not call.request.admin:
        raise Refused(
            phrase("Here only an admin may reset a deck. You can still use /deck shuffle."), id="not-admin"
        )
    if sure != "yes" and (holders := other_holders(deck)):
        question = phrase(
            "Cards are still in hand: {names}. A reset takes them back, and its record shows them. Go ahead?",
            names=holders,
        )
        return call.note(question, deck.button(phrase("Yes, reset"), "reset yes"))
    if sure == "ask" or (sure != "yes" and named_in_part(call, words)):
        question = phrase("Gather every card of {deck}, and start afresh?", deck=deck.title)
        return call.note(question, deck.button(phrase("Yes, reset"), "reset yes"))
    done = call.say(phrase("{who} resets the deck.", who=call.person.name))
    opened, file = open_key(deck)
    state = deck.state
    state.piles, state.round, state.hash_published = Piles(every_card(deck.designs)), state.round + 1, False
    state.seeded = call.work.seed is not None
    deck.stored.key = key_for(call, deck.stored.name, state)
    call.tx.decks.clear_steps(deck.stored)
    deck.save()
    fresh = call.say(phrase("All {n} cards are in the pile, under a new key.", n=deck.piles.left))
    return deck.post(Message(text=paragraphs(done, opened, fresh), file=file, buttons=deck.table_buttons()))


def split_consent(words: Sequence[str]) -> tuple[Sequence[str], str]:
    """A last word "yes" skips the question, and "ask" insists on it."""
    return (words[:-1], words[-1].lower()) if words and words[-1].lower() in ("yes", "ask") else (words, "")


def other_holders(deck: OpenDeck) -> tuple[str, ...]:
    speaker, players = deck.number_of(deck.call.person), deck.players
    return tuple(players[player] for player in deck.piles.hands if player != speaker)


def open_key(deck: OpenDeck) -> tuple[str, File | None]:
    """The words and the record that end a key's use, if it was used."""
    if not deck.state.hash_published:
        return "", None
    call, stored = deck.call, deck.stored
    steps = call.tx.decks.steps(stored)
    data, seal = sealed(
        deck_record(deck.title, stored.key, deck.designs, steps, deck.players, seeded=deck.state.seeded)
    )
    call.data.update(key=stored.key.hex(), seal=seal)
    text = lines(
        call.say(phrase("Chance key: {key}", key=stored.key.hex())),
        call.say(phrase("Seal of the record: {seal}", seal=seal)),
        call.say(phrase("Anyone can check this file with: fieldpost verify FILE")),
    )
    return text, File(f"{stored.name}-record-{deck.state.round}.json", data)


def forget_in_a_deck(call: Call) -> bool:
    """Gives whether one was left. His hand goes back, and a nameless stand-in keeps the history whole."""
    if stored := call.tx.decks.one_of_person(call.person):
        deck = OpenDeck(call, stored)
        player = deck.me
        if hand := list(deck.my_hand):
            call.tx.decks.add_step(stored, deck.dealer.from_hand(Deed.RETURN, player, hand))
        stored.state.people[player] = Person(FORGOTTEN, str(player), "")
        call.tx.decks.remove_player(stored, call.person)
        call.tx.decks.save(stored)
    return stored is not None
