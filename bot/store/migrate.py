"""Bringing a database up to this release's tables."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

import migrations

_SCRIPTS = Path(migrations.__file__).parent
# Any number that is ours alone: processes that start together migrate one at a time.
_MIGRATION_LOCK = 0x46504F53


class NewerDatabase(Exception):
    def __init__(self, revision: str) -> None:
        super().__init__(
            f"This database was written by a newer release of Fieldpost (revision {revision}). "
            "Upgrade Fieldpost, or restore a backup made by this release. Nothing was changed."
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
            _migrate_sqlite(connection, revision, target)
        else:
            with connection.begin():
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
                _upgrade(connection, target)


def _migrate_sqlite(connection: Connection, revision: str | None, target: str) -> None:
    # These statements do nothing inside a transaction, so they go straight to the driver.
    driver = connection.connection
    file = connection.engine.url.database
    if revision is not None and file:
        backup = Path(f"{file}.before-upgrade-from-{revision}")
        backup.unlink(missing_ok=True)
        driver.execute("VACUUM INTO ?", (str(backup),))
    # Rebuilding a table with foreign keys on would delete the rows that refer to it.
    driver.execute("PRAGMA foreign_keys=OFF")
    try:
        with connection.begin():
            _upgrade(connection, target)
            if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").all():
                raise RuntimeError(f"the migration would break references: {broken[:5]}")
    finally:
        driver.execute("PRAGMA foreign_keys=ON")


def _upgrade(connection: Connection, target: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, target)
