"""A program that reads a workbook from its input, and writes each sheet's cells as JSON.

The library lays a sheet out whole, so two cells in far corners would ask for gigabytes, and its failure ends
the process. Here that process has a limit, and is nobody else's.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

TOO_LARGE = 3

_MEMORY = 400 * 2**20
_MOST_CHARACTERS = 2_000_000


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def main() -> None:
    with suppress(ImportError, ValueError):  # Not every system has such a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, room = dict[str, list[list[str]]](), _MOST_CHARACTERS
    for name in (each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheets[name] = []
        for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False):
            sheets[name].append(cells := [_text(cell) for cell in row])
            if (room := room - sum(map(len, cells)) - len(cells)) < 0:
                sys.exit(TOO_LARGE)
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    try:
        main()
    except MemoryError:
        sys.exit(TOO_LARGE)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else str(error))
