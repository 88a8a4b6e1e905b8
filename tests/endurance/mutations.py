"""Making bad input out of good input."""

import copy

from tests.core.m44.files.test_any_input import ODD_VALUES, slots

ODD_TEXT = (
    *("", " ", "0", "-1", "1", "2", "13", "007", "1.5", "1e9", "9" * 12, "9" * 30, "²", "٣", "①", "½", "−"),
    *("\0", "\ud800", "\u202e", "\u0301", "\u2028", "\n", "\r", "\t", "İ", "ß", "é", "🎲", "x" * 70),
    *("{x}", "{", "%s", "<b>", "&", "@", "@everyone", "/", "\\", "=", '"', "'", ",", ";", ":", ".", "!", "?"),
    *("#", "+", "-", "*", "[", "]", "```", "../x", "d", "d%", "x"),
)


def misspelt(text, chance):
    """One to three edits: something odd put in, or a stretch dropped, repeated or in capitals."""
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 0, 1, 1, 3, 10))
        part = text[start:end]
        other = chance.choice(("", part * 2, part * 9, part.upper(), *chance.choices(ODD_TEXT, k=5)))
        text = text[:start] + other + text[end:]
    return text


def saved(text, chance):
    """As some editor might save it, now and then with a damaged byte."""
    encoding = chance.choice(("utf-8",) * 12 + ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"))
    data = bytearray(text.encode(encoding, "replace"))
    if data and chance.random() < 0.03:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def part_of(value, chance, most):
    """A copy with at most so many entries in each table and list, which keeps inputs small."""
    if isinstance(value, dict):
        return {key: part_of(value[key], chance, 6) for key in _some(list(value), chance, most)}
    if isinstance(value, list | tuple):
        return [part_of(value[at], chance, 6) for at in _some(range(len(value)), chance, 4)]
    return value


def _some(keys, chance, most):
    return keys if len(keys) <= most else sorted(chance.sample(keys, most))


def damage(document, chance, spared=()):
    """Change a few values in place: to odd ones, to near ones, or to others from the same document."""
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        places = [
            (holder, key)
            for holder, key in slots(document)
            if not (holder in spared or holder[key] in spared)
        ]
        if not places:
            return
        (holder, key), (other_holder, other_key) = chance.choices(places, k=2)
        value, kind = holder[key], chance.random()
        if kind < 0.1:
            del holder[key]
        elif kind < 0.6 and isinstance(value, int):
            holder[key] = chance.choice((0, -1, value - 1, value + 1, 2 * value, 99, 2**31, 2**63, 2**64))
        elif kind < 0.4 and isinstance(value, str):
            holder[key] = misspelt(value, chance)
        else:
            holder[key] = copy.deepcopy(other_holder[other_key] if kind < 0.7 else chance.choice(ODD_VALUES))
