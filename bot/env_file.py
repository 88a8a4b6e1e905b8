"""Reading a `.env` file, however it was saved."""

import codecs
import io
import re
from dataclasses import dataclass, field

from dotenv.parser import parse_stream

# As cmd.exe and PowerShell write an assignment.
_SHELL_WORD = re.compile(r"^[ \t]*(?:set[ \t]+|\$env:)", re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r"""=[ \t]*(["']).*\1""")


@dataclass(frozen=True)
class EnvFile:
    values: dict[str, str] = field(default_factory=dict)
    # The numbers of the lines that are not NAME=value.
    skipped: list[int] = field(default_factory=list)


def parse_env_file(data: bytes) -> EnvFile:
    """Values are taken as written: "C:\\new" has no line break, and a password may hold "${"."""
    text = io.StringIO(_decoded(data), newline=None).read()
    text = _QUOTED.sub(lambda quoted: quoted[0].replace("\\", "\\\\"), _SHELL_WORD.sub("", text))
    file = EnvFile()
    # A line at a time, so that a quotation mark left open cannot swallow the lines below it.
    for number, line in enumerate(text.split("\n"), 1):
        for binding in parse_stream(io.StringIO(line)):
            if binding.key and binding.value is not None:
                file.values[binding.key.upper()] = binding.value
            elif binding.key or binding.error:
                file.skipped.append(number)
    return file


def _decoded(data: bytes) -> str:
    """Notepad and PowerShell write UTF-16, UTF-8 with a mark, or the Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    # `echo NAME=value >> .env` in PowerShell appends UTF-16 to a file that was not.
    data = data.replace(b"\0", b"")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
