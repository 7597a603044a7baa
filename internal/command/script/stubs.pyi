"""The names that a scorp script has. scorp writes this file."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NoReturn, TypeVar, overload

_T = TypeVar("_T")
_Point = Sequence[float] | vec

math: Any
json: Any

class vec:
    """Three numbers with arithmetic."""

    x: float
    y: float
    z: float
    @overload
    def __init__(self, point: _Point, /) -> None: ...
    @overload
    def __init__(self, x: float, y: float, z: float, /) -> None: ...
    def __add__(self, other: _Point) -> vec: ...
    def __radd__(self, other: _Point) -> vec: ...
    def __sub__(self, other: _Point) -> vec: ...
    def __rsub__(self, other: _Point) -> vec: ...
    def __mul__(self, factor: float) -> vec: ...
    def __rmul__(self, factor: float) -> vec: ...
    def __truediv__(self, divisor: float) -> vec: ...
    def __neg__(self) -> vec: ...
    def __getitem__(self, axis: int) -> float: ...
    def __iter__(self) -> Iterator[float]: ...
    def length(self) -> float: ...
    def unit(self) -> vec: ...
    def dot(self, other: _Point) -> float: ...
    def cross(self, other: _Point) -> vec: ...

def mesh_of(name: str | None = None) -> Mesh:
    """The mesh of an object, or of the first selected one."""

def meshes() -> list[Mesh]:
    """List the meshes of the selected objects."""

def random(seed: int = 0) -> Random:
    """A generator that gives the same numbers for the same seed."""

def noise(point: _Point, seed: int = 0) -> float:
    """Smooth noise from -1 to 1, with about one bump in each unit."""

def param(name: str, default: _T = ...) -> _T:
    """A value from -D on the command line."""

def clock() -> float:
    """The seconds since scorp started."""

def beside(name: str) -> str:
    """The path of a file in the folder of this script."""

def history_starts(function: Callable[[], Any], floor: bool = False) -> None:
    """Run a function, and begin the history after it."""

def load(module: str, *names: str, **renamed: str) -> None:
    """Take names from another file."""

def fail(*why: Any) -> NoReturn:
    """Refuse, and take back all that the operation has done."""

def operation(
    function: Callable[..., Any],
    *,
    doc: str = ...,
    group: str = ...,
    verb: str = ...,
    needs: str | Sequence[str] = ...,
    keeps: str | Sequence[str] = ...,
    traits: str | Sequence[str] = ...,
    icon: str = ...,
    aliases: Sequence[str] = ...,
    fits: dict[str, int] = ...,
    workspaces: str | Sequence[str] = ...,
    pinned: bool = ...,
    key: str = ...,
    params: dict[str, dict[str, Any]] = ...,
    tool: Callable[[View, Event, dict[str, Any]], Any] = ...,
) -> None:
    """Declare an operation."""

def print_check(
    function: Callable[[Mesh], Any],
    finds: str = "faces",
    doc: str = ...,
    fix: str = ...,
    spoils: bool = True,
) -> None:
    """Declare a print check."""

def file_format(
    name: str,
    extension: str,
    read: Callable[[Any], Any] | None = None,
    write: Callable[[list[Mesh]], str | bytes] | None = None,
    binary: bool = False,
    z_up: bool = False,
    unit: str = "",
) -> None:
    """Declare a file format."""
