"""The costly part of a preview, which most of those who list options never read."""

from collections.abc import Callable, Iterator, Set
from functools import cached_property

from core.m44.board import Hex


class DeferredHexes(Set[Hex]):
    """A set that is found when it is first read. `find` must rest on nothing that can change meanwhile."""

    def __init__(self, find: Callable[[], Set[Hex]]) -> None:
        self._find = find

    @cached_property
    def _hexes(self) -> frozenset[Hex]:
        return frozenset(self._find())

    def __contains__(self, at: object) -> bool:
        return at in self._hexes

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._hexes)

    def __len__(self) -> int:
        return len(self._hexes)

    def __hash__(self) -> int:
        return hash(self._hexes)

    def __repr__(self) -> str:
        return repr(self._hexes)

    def __reduce__(self) -> tuple[type[frozenset[Hex]], tuple[frozenset[Hex]]]:
        """Another process gets the hexes alone, without the state that they are found from."""
        return frozenset, (self._hexes,)
