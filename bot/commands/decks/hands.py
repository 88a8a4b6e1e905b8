"""Private hands. Their cards go only into secret messages, and no refusal names one."""

from collections import Counter
from collections.abc import Sequence

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.commands.decks.arguments import (
    deck_and_count,
    deck_named,
    player_named,
    require_here,
    split_players,
    titles,
)
from bot.commands.decks.card_names import CardNames
from bot.commands.decks.open_deck import OpenDeck
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.narration.layout import lines
from bot.tables.menus import paged
from bot.tables.panel import fitted
from core.cards.piles import Deed
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused

_EVERYONE = ("all", "everyone")
_DEAL_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 13)
_IN_ALERT = 20
_LONGEST_LABEL = 60
# The button for each thing that can be done with a card, and the question that it leads to.
_DEEDS = {
    Deed.PLAY: (phrase("Play"), phrase("Which card do you play, face up?")),
    Deed.SHOW: (phrase("Show"), phrase("Which card do you show, and keep?")),
    Deed.DISCARD: (phrase("Discard"), phrase("Which card do you discard, face down?")),
    Deed.PASS: (phrase("Pass to a player"), phrase("Which card do you pass?")),
    Deed.RETURN: (phrase("Put back"), phrase("Which card do you shuffle back into the pile?")),
}


def hand(call: Call, words: Sequence[str]) -> None:
    decks = [deck_named(call, " ".join(words))] if words else _decks_in_hand(call)
    for deck in decks:
        call.answer(_hand_message(deck, deck.my_hand))
    call.data["cards"] = [name for deck in decks for name in deck.faces.english(deck.my_hand)]


def take(call: Call, words: Sequence[str]) -> None:
    deck, count = deck_and_count(call, words)
    count = 1 if count is None else count
    deck.require(count, deck.dealer.drawable)
    step = deck.dealer.draw(deck.me, count, to=deck.me)
    deck.announce(step)
    call.answer(_hand_message(deck, deck.my_hand, _new_cards(deck, step.cards)))
    call.data["cards"] = deck.faces.english(step.cards)


def deal(call: Call, words: Sequence[str]) -> None:
    words, named = split_players(words)
    everyone = any(word.lower() in _EVERYONE for word in words)
    deck, count = deck_and_count(call, [word for word in words if word.lower() not in _EVERYONE])
    dealer = require_here(deck).me
    if everyone:
        players = [number for number, person in enumerate(deck.state.people) if not person.is_forgotten]
    else:
        players = list(dict.fromkeys(player_named(deck, typed) for typed in named))
    deck.save()
    if count is None:
        whom = " all" if everyone else "".join(f" @#{player}" for player in players)
        if len(whom) > len(" @#1") * 5:
            raise Refused(
                phrase("Say how many cards each gets, as in /deck deal 5 @name."), id="missing-count"
            )
        sizes = [deck.button(str(size), f"deal {size}{whom}") for size in _DEAL_SIZES]
        return call.note(phrase("How many cards for each player?"), *sizes)
    deck.require(count * max(1, len(players)), deck.dealer.drawable)
    if not players:
        buttons = _player_buttons(deck, f"deal {count}")
        if len(buttons) > 1:
            buttons.insert(0, deck.button(phrase("All of them"), f"deal {count} all"))
        question = phrase("Deal to whom? Others can add themselves with /deck join, or you can mention them.")
        return call.ask(question, buttons, deck.button("", f"deal {count}").command, deck.title)
    steps = [deck.dealer.draw(dealer, count, to=player) for player in players]
    deck.announce(*steps)
    for player, step in zip(players, steps, strict=True):
        _send_hand(deck, player, step.cards)
    return None


def peek(call: Call, words: Sequence[str]) -> None:
    deck, count = deck_and_count(call, words)
    count = 1 if count is None else count
    require_here(deck).require(count, deck.piles.left)
    step = deck.dealer.peek(deck.me, count)
    deck.announce(step)
    names = deck.faces.names(step.cards)
    call.answer(
        Message(
            title=deck.title,
            text=lines(
                call.say(phrase("On top of the pile, first to last:")),
                *(f"{place}. {name}" for place, name in enumerate(names, 1)),
            ),
            picture=deck.faces.picture(step.cards),
            secret=True,
            alert=fitted(names[:_IN_ALERT]),
        )
    )
    call.data["cards"] = deck.faces.english(step.cards)


def use_cards(deed: Deed, call: Call, words: Sequence[str]) -> None:
    """Play, show, discard, pass or put back."""
    words, named = split_players(words) if deed is Deed.PASS else (words, [])
    typed, decks = " ".join(words), _decks_in_hand(call)
    if not typed:
        return _ask_for_card(
            decks[0], deed, "".join(f" @#{player_named(decks[0], one)}" for one in named[:1])
        )
    names = [CardNames(deck.faces) for deck in decks]
    for deck, own in zip(decks, names, strict=True):
        if cards := own.among(typed, deck.my_hand, names):
            return _use(deck, deed, cards, named)
    if "deck" not in call.keywords and words[0].lower() in titles(call):
        call.keywords["deck"] = words[0]
        return use_cards(deed, call, [*words[1:], *named])
    deck = deck_named(call)
    if deed is Deed.RETURN and (cards := CardNames(deck.faces).among(typed, deck.piles.face_up)):
        return _return_face_up(deck, cards)
    reason = phrase("I cannot tell which of your cards you mean. /deck hand shows them, with buttons.")
    raise RefusedWithButtons(
        reason, decks[0].button(phrase("My hand"), "hand", private=True), id="card-not-in-hand"
    )


def undraw(call: Call, words: Sequence[str]) -> None:
    """Put back a card that lies face up, whatever the speaker holds."""
    deck = require_here(deck_named(call))
    if not deck.piles.face_up:
        raise Refused(phrase("No card of this deck lies face up."), id="none-face-up")
    if not words:
        latest = dict.fromkeys(reversed(deck.piles.face_up))
        buttons = [deck.button(deck.faces.name(card)[:_LONGEST_LABEL], f"undraw #{card}") for card in latest]
        question = phrase("Which face-up card goes back into the pile?")
        return call.ask(question, buttons, deck.button("", "undraw").command, deck.title)
    if cards := CardNames(deck.faces).among(" ".join(words), deck.piles.face_up):
        return _return_face_up(deck, cards)
    raise Refused(
        phrase("I cannot tell which face-up card you mean. /deck undraw lists them."), id="unknown-card"
    )


def _return_face_up(deck: OpenDeck, cards: Sequence[int]) -> None:
    require_here(deck).announce(deck.dealer.return_face_up(deck.me, cards))


def _use(deck: OpenDeck, deed: Deed, cards: Sequence[int], named: Sequence[str]) -> None:
    call, to = deck.call, None
    if deed is Deed.PASS:
        if len(named) > 1 or (not named and len(cards) > 1):
            raise Refused(
                phrase("Name one player to pass to, as in /deck pass CARD @name."), id="one-player-needed"
            )
        if not named:
            buttons = _player_buttons(deck, f"pass #{cards[0]}", but=deck.me)
            question = phrase("Pass it to whom? Others can add themselves with /deck join.")
            return _ask_in_private(deck, question, buttons, f"pass #{cards[0]}")
        if (to := player_named(deck, named[0])) == deck.me:
            raise Refused(
                phrase("You cannot pass a card to yourself. Name another player."), id="pass-to-self"
            )
    deck.announce(deck.dealer.from_hand(deed, deck.me, cards, to))
    if to is not None:
        _send_hand(deck, to, cards)
    call.data["cards"] = deck.faces.english(cards)
    return call.answer(_hand_message(deck, deck.my_hand))


def _decks_in_hand(call: Call) -> list[OpenDeck]:
    """Those of which the speaker holds cards, the last used first; or else just that one."""
    usual = deck_named(call)
    if "deck" in call.keywords:
        return [usual]
    stored = call.tx.decks.of_person(call.person, call.here.id)
    others = (OpenDeck(call, deck) for deck in stored if deck.id != usual.stored.id)
    return [deck for deck in (usual, *others) if deck.my_hand] or [usual]


def _ask_for_card(deck: OpenDeck, deed: Deed, whom: str) -> None:
    if not deck.my_hand:
        if deed is Deed.RETURN and deck.piles.face_up:
            return undraw(deck.call, ())
        reason = phrase("You hold no cards of this deck. Take one with /deck take.")
        raise RefusedWithButtons(
            reason, deck.button(phrase("Take a card"), "take", private=True), id="card-not-in-hand"
        )
    deck.save()
    buttons = []
    for card, copies in Counter(deck.my_hand).items():
        label = deck.faces.name(card)[:_LONGEST_LABEL] + (f" ×{copies}" if copies > 1 else "")
        buttons.append(deck.button(label, f"{deed} #{card}{whom}", private=True))
    if deed is not Deed.PASS and len(deck.my_hand) > 1:
        buttons.append(deck.button(phrase("The whole hand"), f"{deed} all", private=True))
    return _ask_in_private(deck, _DEEDS[deed][1], buttons, f"{deed}{whom}")


def _ask_in_private(deck: OpenDeck, question: Phrase, buttons: Sequence[Button], verb: str) -> None:
    call = deck.call
    shown, next_page = paged(
        buttons, call.page, deck.button("", verb, private=True).command, call.say, size=call.request.page_size
    )
    call.answer(
        Message(
            title=deck.title,
            text=call.say(question),
            picture=deck.faces.picture(deck.my_hand),
            buttons=tuple(shown),
            navigation=(*next_page, deck.button(phrase("◂ Back"), "hand", private=True)),
            secret=True,
        )
    )


def _player_buttons(deck: OpenDeck, verb: str, but: int | None = None) -> list[Button]:
    """With `but`, they are for that player's private message."""
    return [
        deck.button(person.name[:_LONGEST_LABEL] or "?", f"{verb} @#{number}", private=but is not None)
        for number, person in enumerate(deck.state.people)
        if number != but and not person.is_forgotten
    ]


def _new_cards(deck: OpenDeck, cards: Sequence[int]) -> str:
    return deck.call.say(phrase("New: {cards}.", cards=deck.faces.names(cards)))


def _send_hand(deck: OpenDeck, player: int, new: Sequence[int]) -> None:
    call, person = deck.call, deck.state.people[player]
    message = _hand_message(deck, deck.piles.hand(player), _new_cards(deck, new))
    if person.key == call.person.key:
        call.answer(message)
    else:
        call.tell(person, message)


def _hand_message(deck: OpenDeck, cards: Sequence[int], news: str = "") -> Message:
    say = deck.call.say
    if cards:
        held = say(counted("You hold {n} card:", "You hold {n} cards:", len(cards)))
        buttons = [deck.button(label, deed, private=True) for deed, (label, _) in _DEEDS.items()]
    else:
        held, buttons = say(phrase("You hold no cards of this deck.")), []
    return Message(
        title=deck.title,
        text=lines(news if cards else "", held, deck.faces.listing(cards)),
        picture=deck.faces.picture(cards),
        buttons=(*buttons, deck.button(phrase("Take a card"), "take", private=True)),
        secret=True,
        alert=fitted(deck.faces.names(cards[:_IN_ALERT]) or [held]),
    )
