"""Checking the shape of JSON and TOML against a type. pydantic is slow to import, so it comes late."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

from cardwright.errors import InputError, unknown

Shape = TypeVar("Shape")

_FAULTS = {
    "missing": "is missing",
    "string_type": "must be text in quotes",
    "int_type": "must be a whole number",
    "float_type": "must be a number",
    "bool_type": "must be true or false",
    "list_type": "must be a list",
    "dict_type": "must be a section, of names with their values",
    "dataclass_type": "must be a section, of names with their values",
}


class Exact:
    """Base for a dataclass that takes no keys but its own."""

    __pydantic_config__: Any = {"extra": "forbid", "strict": True}


@contextmanager
def setting(name: str) -> Iterator[None]:
    """Puts a file's or a setting's name in front of any mistake found in it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def from_json(shape: type[Shape], text: str | bytes, within: str = "") -> Shape:
    """`within` is the path to this part of a larger file."""
    from pydantic import ValidationError

    try:
        found: Shape = _adapter(cast(Any, shape)).validate_json(text, strict=True)
    except ValidationError as error:
        raise InputError(first_fault(error.errors(include_input=False), shape, within)) from None
    return found


def from_data(shape: type[Shape], data: object, within: str = "") -> Shape:
    """By way of JSON, as only there does strict pydantic make a dataclass of a dictionary."""
    return from_json(shape, json.dumps(data, default=lambda _: None), within)


def first_fault(errors: Sequence[Mapping[str, Any]], shape: Any = None, within: str = "") -> str:
    """One sentence, from pydantic's list."""
    kind, place, fault = errors[0]["type"], [*errors[0]["loc"]], _FAULTS.get(errors[0]["type"])
    if kind == "unexpected_keyword_argument":
        section = f", in {_path([within, *place[:-1]])}," if within or place[:-1] else ""
        return str(unknown(f"setting{section} called", place[-1][:100], _keys_at(shape, place[:-1])))
    if place[-1:] == ["bool"]:  # the first member of a union
        place, fault = place[:-1], "must be true, false, a whole number or text"
    where = _path([within, *place])
    if fault:
        return f"{where or 'It'} {fault}."
    return f"{where}{': ' if where else ''}{errors[0]['msg'][:300]}."


@cache
def _adapter(shape: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def _path(place: Sequence[str | int]) -> str:
    steps = [f" #{step + 1}" if isinstance(step, int) else f".{step}" for step in place if step != "[key]"]
    return "".join(steps).lstrip(". ")[:100]


def _keys_at(shape: Any, place: Sequence[str | int]) -> list[str]:
    for step in place:
        shape = get_type_hints(shape).get(str(step)) if is_dataclass(shape) else (None, *get_args(shape))[-1]
    return list(getattr(shape, "__dataclass_fields__", ()))
