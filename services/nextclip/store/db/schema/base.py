"""What every table is declared with."""

from typing import Any

from sqlalchemy import (
    Column,
    MetaData,
)

metadata = MetaData()


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)
