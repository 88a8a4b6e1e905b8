"""`fieldpost verify`: check the dice and cards of an exported record."""

from pathlib import Path
from typing import Annotated

import typer

from bot.adapters.terminal.text import printable
from bot.cli.output import fail, refusals_end_the_program


def verify(
    file: Annotated[Path, typer.Argument(help="A record from /export or /deck reset.")],
    published_hash: Annotated[
        str, typer.Option("--hash", help="The key's hash as the chat showed it at the start.")
    ] = "",
    seal: Annotated[str, typer.Option(help="The seal as the chat showed it beside the file.")] = "",
) -> None:
    """Work out every die and card of a record again. Exit 0 only if all agree."""
    from core.cards import verify as checker
    from core.cards.record import GameRecord
    from core.engine.chance import SHORT_HASH, fingerprint

    try:
        with file.open("rb") as source:
            data = source.read(checker.MAX_RECORD_BYTES + 1)
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    with refusals_end_the_program():
        record = checker.verify(data)
    earlier = record.earlier_keys if isinstance(record, GameRecord) else []
    hashes = [*(fingerprint(bytes.fromhex(each.key)) for each in earlier), record.hash]
    for name, given, found in (("hash", published_hash, hashes), ("seal", seal, [record.seal])):
        typed = given.strip().lower()
        if given and typed not in (*found, *(each[:SHORT_HASH] for each in hashes if name == "hash")):
            fail(f"The record's {name} is {found[0]}, which is not the one that you gave.")
    title = printable(" ".join(record.title.split()))
    print(f"Verified: every die and card of {title} follows from the key ({record.count} in all).")
    print(f"Hash: {hashes[0]}\nSeal: {record.seal}")
    for replaced, new_hash in zip(earlier, hashes[1:], strict=True):
        print(
            f"A restore changed the key after {replaced.count} draws. "
            f"Check that the chat showed this hash then: {new_hash}"
        )
    if not (published_hash and seal):
        print("Compare both with the chat: the hash was posted at the start, and the seal with the file.")
    if record.seeded:
        print("The key was made from a seed, so whoever knew the seed knew every result.")
    print("This does not prove that the operator kept the key secret, or chose it at random.")
