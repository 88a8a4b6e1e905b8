"""Words as data, so that the rules can name things without knowing the reader's language.

`bot.narration` extracts the literal first arguments of `phrase` and `counted`, and translates them.
"""

from collections.abc import Callable, Mapping

from msgspec import Struct


class Phrase(Struct, frozen=True, omit_defaults=True):
    """An English template and the facts that fill it. A tuple of facts reads as "a, b, c"."""

    template: str
    facts: "tuple[tuple[str, Fact], ...]" = ()
    plural: str | None = None

    def worded(self, translate: "Callable[[Phrase], str]") -> str:
        template = translate(self)
        if not self.facts:
            return template
        words = {}
        for name, fact in self.facts:
            words[name] = text = _worded(fact, translate)
            if text.endswith(("!", "…")):  # "Move Out!", or a list cut short, ends the sentence by itself
                template = template.replace(f"{{{name}}}.", f"{{{name}}}")
        return template.format_map(words)

    @property
    def count(self) -> int:
        """The number that chooses between singular and plural."""
        return next((fact for name, fact in self.facts if name == "n" and isinstance(fact, int)), 1)

    def __str__(self) -> str:
        return self.worded(lambda part: part.plural if part.plural and part.count != 1 else part.template)


Fact = str | int | Phrase | tuple[str | int | Phrase, ...]


def _worded(fact: Fact, translate: Callable[[Phrase], str]) -> str:
    if isinstance(fact, tuple):
        return ", ".join([_worded(each, translate) for each in fact])
    return fact.worded(translate) if isinstance(fact, Phrase) else str(fact)


def phrase(template: str, /, **facts: Fact) -> Phrase:
    """The template must be a literal. Users' text goes in a fact, where it stays text."""
    return Phrase(template, tuple(facts.items()))


def counted(singular: str, plural: str, n: int, /, **facts: Fact) -> Phrase:
    """A phrase whose form depends on `{n}`."""
    return Phrase(singular, (("n", n), *facts.items()), plural)


# The template of a phrase whose facts are one text in several languages.
WRITTEN = "{en}"


def written(text: Mapping[str, str]) -> Phrase:
    """A file's own words, by language. A reader whose language is missing gets English, or else the first."""
    return Phrase(WRITTEN, tuple(({"en": next(iter(text.values()), "")} | dict(text)).items()))
