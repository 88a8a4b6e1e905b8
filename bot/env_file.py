"""Reading a `.env` file, however it was saved."""

import io
import logging
import re
from dataclasses import dataclass, field

from dotenv import dotenv_values

from core.engine.files import decode

# dotenv knows neither how cmd.exe and PowerShell write an assignment, nor how to leave a quoted backslash be.
_SHELL_WORD = re.compile(r"^[ \t]*(?:set[ \t]+|\$env:)", re.IGNORECASE)
_QUOTED = re.compile(r"""=[ \t]*(["']).*\1""")

# It would call every faulty line "line 1". `skipped` has the true numbers.
logging.getLogger("dotenv.main").setLevel(logging.ERROR)


@dataclass(frozen=True)
class EnvFile:
    values: dict[str, str] = field(default_factory=dict)
    # The numbers of the lines that are not NAME=value.
    skipped: list[int] = field(default_factory=list)


def parse_env_file(data: bytes) -> EnvFile:
    """Values are taken as written: "C:\\new" has no line break, and a password may hold "${"."""
    # `echo NAME=value >> .env` appends in the shell's encoding, whatever the file's: hence odd lengths, stray
    # zeros, and bytes that fit no encoding. The other lines still count.
    text = decode(data + b"\0" * (len(data) % 2)) or data.decode("cp1252", errors="replace")
    file = EnvFile()
    # A line at a time, so that a quotation mark left open cannot swallow the lines below it.
    for number, line in enumerate(io.StringIO(text.replace("\0", ""), newline=None), 1):
        plain = _QUOTED.sub(lambda quoted: quoted[0].replace("\\", "\\\\"), _SHELL_WORD.sub("", line))
        found = dotenv_values(stream=io.StringIO(plain), interpolate=False)
        values = {name.upper(): value for name, value in found.items() if value is not None}
        file.values.update(values)
        if not values and plain.partition("#")[0].strip():
            file.skipped.append(number)
    return file
