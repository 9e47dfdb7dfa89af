"""A statement that a rule has matched, and what it returns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

Row = tuple[Any, ...]


class Result(NamedTuple):
    columns: list[tuple[str, str]]
    rows: list[Row]


Send = Callable[[str], Result]


@dataclass(frozen=True)
class Statement:
    sql: str
    match: re.Match[str]
    send: Send

    def __getitem__(self, group: str) -> str:
        return self.sql[slice(*self.match.span(group))]


def text_result(columns: tuple[str, ...], rows: list[Row]) -> Result:
    return Result([(name, "string") for name in columns], rows)
