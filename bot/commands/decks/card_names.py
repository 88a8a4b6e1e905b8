"""Which cards a player has named. Playing one cannot be undone, so it is that card or none."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from bot.games.cards.faces import Faces
from core.cards.piles import holds
from core.engine.names import find, fold
from core.engine.phrase import phrase
from core.engine.refusal import Refused


class CardNames:
    def __init__(self, faces: Faces) -> None:
        self._faces = faces
        self._alike: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for card in range(1, len(faces.designs) + 1):
            for spelling in faces.spellings(card):
                self._alike[fold(spelling)].append((spelling, faces.name(card)))

    def whole_name(self, typed: str) -> str | None:
        """Of any card of the deck, wherever it lies."""
        alike = self._alike.get(fold(typed), [])
        if (typed, typed) in alike:
            return typed
        with suppress(Refused):
            return find(typed, alike, phrase("card"))
        return None

    def among(self, typed: str, cards: Sequence[int], decks: Sequence["CardNames"] = ()) -> list[int]:
        """One card, several with commas between them, or "all". Nothing unless each is there.

        A beginning will do, unless it is the whole name of a card of this deck, or of the other `decks`.
        """
        by_name = {self._faces.name(card): card for card in cards}
        named = [(spelling, card) for card in by_name.values() for spelling in self._faces.spellings(card)]

        def is_whole(name: str) -> bool:
            return any(deck.whole_name(name) for deck in (self, *decks))

        def card_named(name: str) -> int:
            if re.fullmatch("#[0-9]{1,4}", name):
                return int(name[1:])
            if is_whole(name):
                return by_name.get(self.whole_name(name) or "", 0)
            return find(name, named, phrase("card"))

        if typed.lower() == "all" and not is_whole(typed):
            return list(cards)
        for names in (
            [[typed]] if is_whole(typed) and not typed.startswith("#") else [[typed], typed.split(",")]
        ):
            with suppress(Refused):
                if holds(cards, meant := [card_named(name.strip()) for name in names]):
                    return meant
        return []
