"""The folder in which the terminal table puts pictures and files, since it cannot show them."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from bot.chat import File, Picture

_OURS = re.compile(r".+-[0-9a-f]{12}\.\w+")


class PictureFolder:
    """A file is named after its content, so a path that was printed once keeps showing the same thing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        # Raises OSError now, and not after the first command has been stored.
        TemporaryFile(dir=self.folder).close()
        # One path that a viewer can keep open.
        self.latest = self.folder / "latest.jpg"

    def add_picture(self, picture: Picture) -> Path:
        path = self._path(picture.file_name, picture.sheet)
        self._write(path, picture.encoded())
        return path

    def add_file(self, file: File) -> Path:
        path = self._path(file.name, file.data)
        self._write(path, file.data)
        return path

    def feature(self, path: Path) -> None:
        """Make this picture the one at the stable path."""
        if path.suffix == self.latest.suffix:
            with suppress(OSError):  # The picture is at its own path all the same.
                self._write(self.latest, path.read_bytes())

    def prune(self, keep: int) -> None:
        """Remove all but the newest of our own pictures."""
        with suppress(OSError):  # another table may be pruning too
            ours = [path for path in self.folder.glob("*.jpg") if _OURS.fullmatch(path.name)]
            for path in sorted(ours, key=os.path.getmtime, reverse=True)[keep:]:
                path.unlink()

    def _path(self, name: str, content: bytes) -> Path:
        safe = Path(re.sub(r"[^\w.-]", "-", name)[-80:] or "file")
        return self.folder / f"{safe.stem}-{hashlib.sha256(content).hexdigest()[:12]}{safe.suffix}"

    def _write(self, path: Path, data: bytes) -> None:
        """A viewer never sees half a picture."""
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{os.getpid()}.part")
        partial.write_bytes(data)
        partial.replace(path)
