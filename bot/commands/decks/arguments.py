"""Which deck, how many cards and which players a command means."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

from bot.commands.call import Call, whole_number
from bot.commands.decks.open_deck import OpenDeck
from bot.commands.decks.spoken_forms import bare
from bot.narration.language import spellings
from bot.store.decks import DeckState
from core.cards.designs import TITLES, Builtin, Design, builtin_designs, every_card
from core.cards.piles import Piles
from core.engine.names import find, fold, near_miss, quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused

_OTHER_NAMES = {
    "Memoir '44": Builtin.M44,
    "breakthrough": Builtin.BREAKTHROUGH,
    "action": Builtin.FOF_ACTION,
    "terrain": Builtin.FOF_TERRAIN,
    "jokers": Builtin.POKER_JOKERS,
    "poker with jokers": Builtin.POKER_JOKERS,
}
_GONE = phrase("That deck is not here any more. /deck list shows those that are.")
_SHORTEST_BEGINNING = 3
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")


def titles(call: Call) -> dict[str, str]:
    """Every deck of this place, by name."""
    builtin = {deck.value: call.say(title) for deck, title in TITLES.items()}
    return builtin | call.tx.decks.uploaded(call.here.id)


def every_name(call: Call) -> list[tuple[str, str]]:
    """All that may be typed for a deck, each with that deck's name."""
    decks = titles(call)
    return [
        *((name, name) for name in decks),
        *((title, name) for name, title in decks.items()),
        *((spelling, deck.value) for deck, title in TITLES.items() for spelling in spellings(title)),
        *((other, deck.value) for other, deck in _OTHER_NAMES.items()),
    ]


def suggest_decks(call: Call) -> Iterator[tuple[str, str]]:
    return ((title, name) for name, title in titles(call).items())


def deck_named(call: Call, typed: str = "") -> OpenDeck:
    """With no name, the deck last used here."""
    typed = call.keywords.get("deck") or typed
    if re.fullmatch(r"#\d+", typed):
        return _numbered(call, whole_number(typed[1:]))
    if typed and call.request.pressed and typed not in titles(call):
        # The button of a deleted deck must not reach another whose name begins alike.
        raise Refused(_GONE, id="deck-gone")
    return open_deck(call, _meant(call, typed) if typed else _usual(call))


def _meant(call: Call, typed: str) -> str:
    """A draw cannot be undone, so a stray letter or two is not taken for the beginning of a name."""
    names = every_name(call)
    meant = find(typed, names, phrase("deck"))
    if len(fold(typed)) < _SHORTEST_BEGINNING and all(fold(name) != fold(typed) for name, _ in names):
        raise Refused(near_miss(phrase("deck"), typed, meant), id="unknown-name")
    return meant


def named_in_part(call: Call, words: Sequence[str]) -> bool:
    """Only the beginning of a deck's name was typed, which is too little to delete or reset it unasked."""
    typed = call.keywords.get("deck") or " ".join(words)
    return bool(typed) and typed[0] != "#" and all(fold(name) != fold(typed) for name, _ in every_name(call))


def open_deck(call: Call, name: str) -> OpenDeck:
    """A built-in deck is set out when it is first wanted."""
    if stored := call.tx.decks.named(call.here.id, name):
        return OpenDeck(call, stored)
    return new_deck(call, name, "", builtin_designs(Builtin(name)))


def new_deck(call: Call, name: str, title: str, designs: tuple[Design, ...]) -> OpenDeck:
    state = DeckState(Piles(every_card(designs)), seeded=call.work.seed is not None)
    key = key_for(call, name, state)
    return OpenDeck(call, call.tx.decks.add(call.here.id, name, title, designs if title else (), key, state))


def key_for(call: Call, name: str, state: DeckState) -> bytes:
    return call.new_key(f"deck {name} {state.round}")


def deck_and_count(call: Call, words: Sequence[str]) -> tuple[OpenDeck, int | None]:
    """Words that say nothing are dropped, unless they belong to a deck's name."""
    spoken = bare(words)
    only_a_count = len(spoken) <= 1 and all(map(_NUMBER.fullmatch, spoken))
    if not only_a_count or _is_a_name(call, [word for word in words if not word.isdecimal()]):
        with suppress(Refused):
            return _deck_and_count(call, words)
    return _deck_and_count(call, spoken)


def _deck_and_count(call: Call, words: Sequence[str]) -> tuple[OpenDeck, int | None]:
    """The number may come first or last, unless it is part of a deck's name."""
    words, count = list(words), None
    ends = [end for end in (-1, 0) if words and _NUMBER.fullmatch(words[end])]
    if ends and not _is_a_name(call, words):
        count = whole_number(words.pop(ends[0]))
    return deck_named(call, " ".join(words)), count


def _is_a_name(call: Call, words: Sequence[str]) -> bool:
    return bool(words) and any(_spaced(name) == _spaced(" ".join(words)) for name, _ in every_name(call))


def split_players(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The other words, and those that name a player. "To" or "and" before a player is neither."""
    players = [word.rstrip(",") for word in words if word.startswith("@")]
    others = [
        word
        for word, following in zip_longest(words, words[1:], fillvalue="")
        if not word.startswith("@") and not (following.startswith("@") and fold(word) in _before_a_player())
    ]
    return others, players


def _before_a_player() -> list[str]:
    return [word for words in spellings(phrase("to and")) for word in words.split()]


def player_named(deck: OpenDeck, typed: str) -> int:
    """A mention, or "@#2" from a button: the deck's own number for a player."""
    people = deck.state.people
    if re.fullmatch(r"@#\d+", typed):
        number = whole_number(typed[2:])
        if number >= len(people) or people[number].is_forgotten:
            raise Refused(phrase("That player has left this deck. Choose another."), id="player-left")
        return number
    try:
        return deck.enrol(deck.call.person_named(typed))
    except Refused:
        handle = typed[1:].casefold()
        for number, person in enumerate(people):
            if handle and handle == person.handle.casefold():
                return number
        raise Refused(
            phrase("I do not know {name} yet. Let them type /deck join first.", name=quoted(typed)),
            id="unknown-person",
        ) from None


def _spaced(name: str) -> list[str]:
    """Unlike a folded name, it tells "events 2" from "events2"."""
    return [fold(word) for word in name.split()]


def _usual(call: Call) -> str:
    if last := call.tx.decks.tabletop(call.here.id).last_deck:
        return last
    game = call.tx.games.lock(call.here.game_id) if call.here.game_id else None
    return Builtin.FOF_ACTION.value if game and game.ruleset == "fof" else Builtin.M44.value


def _numbered(call: Call, deck_id: int) -> OpenDeck:
    """A deck may be used where it lies, and by its players in private."""
    stored = call.tx.decks.numbered(deck_id)
    deck = OpenDeck(call, stored) if stored else None
    if deck is None or (
        deck.from_afar and not (call.here.record.private and deck.number_of(call.person) is not None)
    ):
        raise Refused(_GONE, id="deck-gone")
    return deck


def deck_here(call: Call, words: Sequence[str]) -> OpenDeck:
    """For what must be done where everyone can see it."""
    return require_here(deck_named(call, " ".join(words)))


def require_here(deck: OpenDeck) -> OpenDeck:
    if deck.from_afar:
        raise Refused(phrase("Do that in the chat where the deck lies."), id="deck-elsewhere")
    return deck
