"""Opening a frozen database, and what its release showed of it."""

import json
import lzma
from functools import partial
from pathlib import Path

from sqlalchemy import select

from bot.store.copying import copy
from bot.store.schema import places
from tests.bot.chat_table import Chat
from tests.upgrades.shown import game_ids, shown

FROZEN = Path(__file__).parent / "frozen"
FILES = sorted(FROZEN.glob("*.db.xz"))
ENDINGS = FROZEN / "0.1.0-endings.db.xz"
RELEASES = [file for file in FILES if file != ENDINGS]


def unpacked(file, folder):
    path = folder / file.stem
    path.write_bytes(lzma.decompress(file.read_bytes()))
    return path


def thawed(file, folder, url="sqlite"):
    """Upgraded in place on SQLite, and copied to PostgreSQL."""
    path = unpacked(file, folder)
    if url.startswith("sqlite"):
        return Chat(path)
    copy(str(path), url)
    return Chat(url)


def stopped_games(chat):
    """Each stands in a place that is named for its ruleset and decision."""
    names = chat.database.run(lambda tx: tx.connection.scalars(select(places.c.chat)).all())
    return [tuple(name.split()) for name in names if " " in name]


def kinds_in(files, folder):
    return {game for file in files for game in stopped_games(thawed(file, folder))}


def as_released(file):
    return json.loads(lzma.decompress(file.with_name(file.name.replace(".db", ".json")).read_bytes()))


def as_far_as(expected, found):
    """`found`, without the keys that later releases have added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], value) for key, value in found.items() if key in expected}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


def assert_shows_what_the_release_did(chat, file):
    expected = as_released(file)["games"]
    assert game_ids(chat) == sorted(map(int, expected))
    for game_id, facts in expected.items():
        found = chat.service.transactions.run(partial(shown, game_id=int(game_id)))
        assert as_far_as(facts, found) == facts, game_id
