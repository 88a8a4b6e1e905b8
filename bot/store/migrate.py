"""Bringing a database up to this release's tables."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

import migrations
from bot.store.backup_file import snapshot, whole_or_absent

_SCRIPTS = Path(migrations.__file__).parent
# Any number that is ours alone: processes that start together migrate one at a time.
_MIGRATION_LOCK = 0x46504F53


class NewerDatabase(Exception):
    def __init__(self, revision: str) -> None:
        super().__init__(
            f"This database was written by a newer release of Fieldpost (revision {revision}). "
            "Nothing was changed. Upgrade Fieldpost, or restore an older backup into a new database."
        )


def known_revisions() -> list[str]:
    """Each script's name begins with its revision, so an ordinary start need not load Alembic."""
    return sorted(path.name.partition("_")[0] for path in (_SCRIPTS / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def migrate(engine: Engine, target: str = "head") -> None:
    with engine.connect() as connection:
        revision = revision_of(connection)
        connection.rollback()
        if revision == known_revisions()[-1]:
            return
        if revision is not None and revision not in known_revisions():
            raise NewerDatabase(revision)
        if engine.dialect.name == "sqlite":
            _migrate_sqlite(connection, target)
        else:
            with connection.begin():
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
                _upgrade(connection, target)


def _migrate_sqlite(connection: Connection, target: str) -> None:
    # These statements do nothing inside a transaction, so they go straight to the driver.
    driver = connection.connection
    # Rebuilding a table with foreign keys on would delete the rows that refer to it.
    driver.execute("PRAGMA foreign_keys=OFF")
    try:
        with connection.begin():
            _back_up(connection)
            _upgrade(connection, target)
            if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").all():
                raise RuntimeError(f"the migration would break references: {broken[:5]}")
    finally:
        driver.execute("PRAGMA foreign_keys=ON")


def _back_up(connection: Connection) -> None:
    """Under the write lock, since a process that started at the same time may have migrated already."""
    file, revision = connection.engine.url.database, revision_of(connection)
    if file and revision in known_revisions()[:-1]:
        with whole_or_absent(Path(f"{file}.before-upgrade-from-{revision}")) as backup:
            snapshot(Path(file), backup)


def _upgrade(connection: Connection, target: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, target)
