"""The tables. A change here needs a migration in migrations/versions.

Documents (records, snapshots, events) are msgspec JSON, so a new field with a default needs none.
Platform ids are text, and times are seconds since 1970, which both databases store alike.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# SQLite only counts up a plain INTEGER key.
Serial = BigInteger().with_variant(Integer, "sqlite")

games = Table(
    "games",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ruleset", Text, nullable=False),
    # The version of the ruleset's documents: scenario, snapshot, checkpoints and events.
    Column("format", Integer, nullable=False),
    # Rises with each change, and guards it.
    Column("version", Integer, nullable=False),
    # The place that opened it.
    Column("place_id", BigInteger, nullable=False, index=True),
    Column("over", Boolean, nullable=False),
    Column("record", LargeBinary, nullable=False),
    # These three are compressed. The baseline is the state before the first action, and the snapshot holds
    # only the changes from it (snapshots.py).
    Column("baseline", LargeBinary),
    Column("snapshot", LargeBinary),
    Column("scenario", LargeBinary, nullable=False),
    Column("key", LargeBinary, nullable=False),
    Column("counter", Integer, nullable=False),
    Column("updated", Double, nullable=False),
    # Every column of this name holds a club's key, `Place.club`.
    Column("community", Text, nullable=False, server_default=""),
    Index(None, "community", "over", "id"),
    sqlite_autoincrement=True,
)

places = Table(
    "places",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("topic", Text, nullable=False),
    # The game whose table stands here, running or last finished.
    Column("game_id", ForeignKey("games.id"), index=True),
    Column("record", LargeBinary, nullable=False),
    # `Place.hidden`, as it was when someone last spoke there.
    Column("hidden", Text, nullable=False, server_default=""),
    UniqueConstraint("platform", "chat", "topic"),
)

# The places that a game has stood in through a link. Like a result, a row outlasts its game.
# Those of a private chat go with `/forget`.
links = Table(
    "links",
    metadata,
    Column("game_id", BigInteger, primary_key=True),
    Column("place_id", BigInteger, primary_key=True),
    # The place's club, which may not be the game's.
    Column("community", Text, nullable=False, index=True),
)

# What the admins of a server or group have decided for all its places.
communities = Table(
    "communities",
    metadata,
    Column("key", Text, primary_key=True),
    Column("record", LargeBinary, nullable=False),
)

people = Table(
    "people",
    metadata,
    Column("key", Text, primary_key=True),
    Column("handle", Text, index=True),
    Column("record", LargeBinary, nullable=False),
)

# Who has sat at which game, to find a person's games.
players = Table(
    "players",
    metadata,
    Column("person", Text, primary_key=True),
    Column("game_id", ForeignKey("games.id"), primary_key=True),
)

# The entries of running games.
log = Table(
    "log",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("entry", LargeBinary, nullable=False),
    Column("draws", LargeBinary, nullable=False),
    # The snapshot before this entry, stored alike. Older turns keep only their first, for the replay.
    Column("checkpoint", LargeBinary),
)

# The log of each finished game (archives.py).
archives = Table(
    "archives",
    metadata,
    Column("game_id", Serial, ForeignKey("games.id"), primary_key=True, autoincrement=False),
    Column("entries", LargeBinary, nullable=False),
    Column("draws", LargeBinary, nullable=False),
    Column("checkpoints", LargeBinary, nullable=False),
)

scenarios = Table(
    "scenarios",
    metadata,
    Column("place_id", ForeignKey("places.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("ruleset", Text, nullable=False),
    Column("format", Integer, nullable=False),
    Column("owner", Text, nullable=False),
    Column("scenario", LargeBinary, nullable=False),
    # Campaigns and the other kinds of file are kept here too.
    Column("kind", Text, nullable=False, server_default="scenario"),
    Column("community", Text, nullable=False, server_default="", index=True),
    # An admin lets it be played rated.
    Column("approved", Boolean, nullable=False, server_default=false()),
    # A TOML file as it was sent, compressed. No other kind is kept.
    Column("file_name", Text),
    Column("file", LargeBinary),
)

# Deliveries that have changed something, so that a repeat does not.
updates = Table(
    "updates",
    metadata,
    Column("id", Text, primary_key=True),
    Column("received", Double, nullable=False, index=True),
)

# Telegram's updates that were confirmed before they were handled, each until it is.
backlog = Table(
    "backlog",
    metadata,
    Column("bot", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("received", Double, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("place_id", ForeignKey("places.id"), nullable=False),
    Column("letter", LargeBinary, nullable=False),
    Column("attempts", Integer, nullable=False),
    # No process takes the row before this: it is backing off, or another has claimed it.
    Column("not_before", Double, nullable=False),
    Index(None, "place_id", "id"),
    sqlite_autoincrement=True,
)

# The platform's id of the newest message in a slot, such as a game's table, to edit it later.
posted = Table(
    "posted",
    metadata,
    Column("place_id", ForeignKey("places.id"), primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("message_id", Text, nullable=False),
)

# Games that belong together, such as the two of a match.
series = Table(
    "series",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("community", Text, nullable=False),
    # The place that began it.
    Column("place_id", ForeignKey("places.id"), nullable=False),
    Column("over", Boolean, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Index(None, "community", "kind", "over", "id"),
    sqlite_autoincrement=True,
)

# Whom a series names, though he may have no game in it, so that `/forget` finds him.
series_people = Table(
    "series_people",
    metadata,
    Column("person", Text, primary_key=True),
    Column("series_id", BigInteger, ForeignKey("series.id"), primary_key=True),
)

# A row for each seat of each finished game. It refers to no other table, so that it can outlast its game.
results = Table(
    "results",
    metadata,
    Column("game_id", BigInteger, primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("side", Text, nullable=False),
    # Whoever accepted the seat, even if he handed it on. Null if it was empty, or he is forgotten.
    Column("person", Text, index=True),
    Column("name", Text, nullable=False),
    # won, lost or drawn; null if the game was not played out.
    Column("outcome", Text),
    Column("points", Integer, nullable=False),
    Column("tie_break", Integer, nullable=False),
    Column("ruleset", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("ended_by", Text, nullable=False),
    # A roll was undone or the position adjusted.
    Column("marked", Boolean, nullable=False),
    Column("community", Text, nullable=False),
    # The place that opened the game, and the one from which this seat was played.
    Column("place_id", BigInteger, nullable=False, index=True),
    Column("home_id", BigInteger),
    Column("finished", Double, nullable=False),
    # It has an outcome, and was no friendly game (bot/tables/counting.py).
    Column("counts", Boolean, nullable=False),
    # It counts, and its players asked for a rating. In a match, only the match as a whole is rated.
    Column("rated", Boolean, nullable=False),
    # The computer's level, on every row of a game in which it had a seat of its own.
    Column("level", Text),
    Column("series_id", BigInteger, index=True),
    Index(None, "community", "finished", "game_id"),
)

# Each club's totals (clubs.py). Whoever changes its tallies or ratings locks this row.
clubs = Table(
    "clubs",
    metadata,
    Column("community", Text, primary_key=True),
    Column("totals", LargeBinary, nullable=False),
)

# Each player's outcomes in the games that count, apart for each level of the computer.
tallies = Table(
    "tallies",
    metadata,
    Column("community", Text, primary_key=True),
    Column("level", Text, primary_key=True),
    Column("person", Text, primary_key=True, index=True),
    Column("name", Text, nullable=False),
    *(Column(outcome, Integer, nullable=False) for outcome in ("won", "lost", "drawn")),
    Index(None, "community", "level", "won"),
)


def _rating() -> list[Column[Any]]:
    doubles = [Column(name, Double, nullable=False) for name in ("mu", "sigma", "played")]
    return [*doubles, Column("results", Integer, nullable=False)]


ratings = Table(
    "ratings",
    metadata,
    Column("community", Text, primary_key=True),
    Column("person", Text, primary_key=True, index=True),
    Column("name", Text, nullable=False),
    *_rating(),
    Index(None, "community", "mu"),
)

# A row for each player of each rated result, with his rating before it. Results are numbered in each club.
rating_steps = Table(
    "rating_steps",
    metadata,
    Column("community", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("slot", Integer, primary_key=True),
    # 0 for the winners, and 1 for the losers.
    Column("team", Integer, nullable=False),
    Column("game_id", BigInteger, nullable=False, index=True),
    Column("first_game", BigInteger, index=True),
    Column("finished", Double, nullable=False),
    Column("drawn", Boolean, nullable=False),
    # Null once he is forgotten.
    Column("person", Text, index=True),
    *_rating(),
    Column("mu_after", Double, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("community", Text, nullable=False, index=True),
    Column("place_id", ForeignKey("places.id"), nullable=False),
    Column("challenger", Text, nullable=False),
    # Null if it is open to the whole club.
    Column("invited", Text),
    Column("expires", Double, nullable=False),
    Column("terms", LargeBinary, nullable=False),
    Column("scenario", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

# One row: when a process was last known to run, and for how many seconds in all none did.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("running_at", Double, nullable=False),
    Column("downtime", Double, nullable=False),
)

timers = Table(
    "timers",
    metadata,
    # A game or a series: the kind says which.
    Column("owner_id", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("due", Double, nullable=False, index=True),
)

# What it takes to reproduce a fault in our own code. It holds secrets, so it is not in the logs.
faults = Table(
    "faults",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("happened", Double, nullable=False),
    Column("command", Text, nullable=False),
    Column("traceback", Text, nullable=False),
    Column("game_id", BigInteger),
    Column("counter", Integer),
    Column("snapshot", LargeBinary),
)

# What a place remembers about cards and dice, apart from the decks themselves.
tabletops = Table(
    "tabletops",
    metadata,
    Column("place_id", ForeignKey("places.id"), primary_key=True),
    Column("record", LargeBinary, nullable=False),
)

decks = Table(
    "decks",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("place_id", ForeignKey("places.id"), nullable=False),
    Column("name", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("designs", LargeBinary, nullable=False),
    Column("key", LargeBinary, nullable=False),
    Column("state", LargeBinary, nullable=False),
    UniqueConstraint("place_id", "name"),
    sqlite_autoincrement=True,
)

# A deck's history since its last reset.
deck_steps = Table(
    "deck_steps",
    metadata,
    Column("deck_id", ForeignKey("decks.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("step", LargeBinary, nullable=False),
)

deck_pictures = Table(
    "deck_pictures",
    metadata,
    Column("deck_id", ForeignKey("decks.id"), primary_key=True),
    Column("card", Integer, primary_key=True),
    Column("jpeg", LargeBinary, nullable=False),
)

# Uploads that wait for their senders to say how to read them.
deck_files = Table(
    "deck_files",
    metadata,
    Column("person", Text, primary_key=True),
    Column("place_id", ForeignKey("places.id"), primary_key=True),
    Column("token", Text, primary_key=True),
    Column("sent", Double, nullable=False),
    Column("record", LargeBinary, nullable=False),
)

# Who has used which deck, to find a person's hands.
deck_players = Table(
    "deck_players",
    metadata,
    Column("person", Text, primary_key=True),
    Column("deck_id", ForeignKey("decks.id"), primary_key=True),
)
