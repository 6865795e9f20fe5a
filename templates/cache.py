"""From one frame to the next, nearly every card and tile keeps its very pixels."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from templates.pixels import Pixels

ResultT = TypeVar("ResultT")


class PatchCache(Generic[ResultT]):
    """Remembers what the patches seen most lately were read as."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._known: OrderedDict[Hashable, ResultT] = OrderedDict()

    def get(self, patch: Pixels, read: Callable[[], ResultT], *context: Hashable) -> ResultT:
        """`context` is whatever else decides the result, such as where the patch was cut."""
        key = (hash(patch.tobytes()), patch.shape, *context)
        if key in self._known:
            self._known.move_to_end(key)
        else:
            self._known[key] = read()
            if len(self._known) > self._size:
                self._known.popitem(last=False)
        return self._known[key]
