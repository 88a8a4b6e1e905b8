"""One stored deck while a command holds it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.chat import Button, Message, Person
from bot.commands.call import Call
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.games.cards.faces import Faces
from bot.games.cards.wording import steps as words
from bot.narration.layout import lines, paragraphs
from bot.narration.people import name_of
from bot.store.decks import StoredDeck
from bot.store.outbox import Outgoing
from core.cards.designs import TITLES, Builtin, builtin_designs
from core.cards.piles import Dealer, Piles, Step
from core.engine.chance import fingerprint
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused

MAX_AT_ONCE = 200
# Steps and draws between two resets. It keeps the record small enough to send.
MAX_HISTORY = 20_000


class OpenDeck:
    def __init__(self, call: Call, stored: StoredDeck) -> None:
        self.call = call
        self.stored = stored
        self.state = stored.state
        self.builtin = None if stored.title else Builtin(stored.name)
        self.title = call.say(TITLES[self.builtin]) if self.builtin else stored.title
        self.designs = builtin_designs(self.builtin) if self.builtin else stored.designs
        self.faces = Faces(self.builtin, self.title, self.designs, call.say, self._cut_outs)
        # A hand's buttons also work in the private chat to which it was sent.
        self.from_afar = stored.place_id != call.here.id

    @property
    def piles(self) -> Piles:
        return self.state.piles

    @property
    def dealer(self) -> Dealer:
        return Dealer(self.piles, self.stored.key, action_deck=self.builtin is Builtin.FOF_ACTION)

    # People

    @property
    def players(self) -> list[str]:
        names = map(name_of, self.state.people)
        return [name if isinstance(name, str) else self.call.say(name) for name in names]

    def number_of(self, person: Person) -> int | None:
        return next((n for n, other in enumerate(self.state.people) if other.key == person.key), None)

    def enrol(self, person: Person) -> int:
        number = self.number_of(person)
        if number is None:
            self.state.people.append(person)
            self.call.tx.decks.add_player(self.stored, person)
            return len(self.state.people) - 1
        self.state.people[number] = person
        return number

    @property
    def me(self) -> int:
        return self.enrol(self.call.person)

    @property
    def my_hand(self) -> list[int]:
        return self.piles.hand(self.number_of(self.call.person))

    # Changes

    def require(self, count: int, available: int) -> None:
        """That so many cards can come off the pile."""
        if not 1 <= count <= MAX_AT_ONCE:
            raise Refused(
                phrase("Take from 1 to {most} cards at a time.", most=MAX_AT_ONCE), id="out-of-range"
            )
        if count <= available:
            return
        cause = (
            counted(
                "{deck}: only {n} card is left.",
                "{deck}: only {n} cards are left.",
                available,
                deck=self.title,
            )
            if available
            else phrase("{deck}: the pile is empty.", deck=self.title)
        )
        if not self.piles.discarded and not any(self.piles.hands.values()):
            raise Refused(
                phrase("{cause} That is the whole deck, so take fewer.", cause=cause), id="deck-too-small"
            )
        if self.piles.discarded and available == self.piles.left:
            cure = phrase("Shuffle the discards back in with /deck shuffle {name}.", name=self.stored.name)
            button = self.button(phrase("Shuffle"), "shuffle")
        else:
            cure = phrase("To gather every card, hands too, use /deck reset {name}.", name=self.stored.name)
            button = self.button(phrase("Reset"), "reset ask")
        offer = () if self.from_afar else (button,)
        raise RefusedWithButtons(phrase("{cause} {cure}", cause=cause, cure=cure), *offer, id="too-few-cards")

    def keep(self, *steps: Step) -> None:
        if self.state.steps + self.piles.counter > MAX_HISTORY:
            raise Refused(
                phrase(
                    "This deck's history is full. Start afresh with /deck reset {name}.",
                    name=self.stored.name,
                ),
                id="history-full",
            )
        for step in steps:
            self.call.tx.decks.add_step(self.stored, step)
        self.save()

    def save(self) -> None:
        """It also becomes the deck that a bare `/draw` means."""
        decks, place_id = self.call.tx.decks, self.stored.place_id
        decks.save(self.stored)
        if not self.from_afar and (tabletop := decks.tabletop(place_id)).last_deck != self.stored.name:
            tabletop.last_deck = self.stored.name
            decks.save_tabletop(place_id, tabletop)

    # Messages

    def button(self, label: Phrase | str, verb: str, *, private: bool = False) -> Button:
        """A private message's button names the deck by its id, which means the same in any chat."""
        deck = f"#{self.stored.id}" if private else self.stored.name
        return Button(label if isinstance(label, str) else self.call.say(label), f"/deck {verb} deck={deck}")

    def hash_line(self) -> str:
        say = self.call.say
        return lines(
            say(phrase("Hash of the chance key: {hash}", hash=fingerprint(self.stored.key))),
            say(phrase("All chance in this deck is fixed by a seed.")) if self.state.seeded else "",
        )

    def post(self, message: Message) -> None:
        """The first message since a reset also publishes the key's hash."""
        call = self.call
        if not self.state.hash_published:
            self.state.hash_published = True
            call.tx.decks.save(self.stored)
            message = replace(message, text=paragraphs(message.text, self.hash_line()))
        place = call.tx.places.get(self.stored.place_id) if self.from_afar else call.here
        call.work.send(place, Outgoing(replace(message, title=message.title or self.title)))
        call.data["left"] = self.piles.left

    def announce(self, *steps: Step) -> None:
        """Keep the steps, and tell everybody as much as he may know."""
        self.keep(*steps)
        say, players = self.call.say, self.players
        seen = [card for step in steps if step.deed.open for card in step.cards]
        done = lines(*(say(words.headline(step, players, self.faces.names)) for step in steps))
        reshuffled = say(words.RESHUFFLED) if any(step.reshuffled for step in steps) else ""
        receivers = [step.to for step in steps if step.to is not None and step.to != step.by]
        self.post(
            Message(
                text=paragraphs(
                    lines(done, self.faces.listing(seen)), lines(reshuffled, say(words.left(self.piles)))
                ),
                picture=self.faces.picture(seen),
                mentions=tuple(self.state.people[player] for player in receivers),
                buttons=self.table_buttons(),
            )
        )

    def table_buttons(self) -> tuple[Button, ...]:
        if self.piles.left:
            first = Button(self.call.say(phrase("Draw")), f"/draw {self.stored.name}", primary=True)
        else:
            first = self.button(phrase("Shuffle"), "shuffle")
        hand = [self.button(phrase("My hand"), "hand")] if self.piles.hands else []
        return (first, *hand, self.button(phrase("More"), "count"))

    def _cut_outs(self, cards: Sequence[int]) -> Mapping[int, bytes]:
        return self.call.tx.decks.pictures(self.stored, cards) if self.state.columns else {}
