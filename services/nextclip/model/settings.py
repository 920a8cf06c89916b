"""Every setting, from flags, then `NEXTCLIP_*` variables, then `nextclip.toml` in the working folder."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    TomlConfigSettingsSource,
)

from nextclip.model.errors import InvalidArgument


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEXTCLIP_", toml_file="nextclip.toml", frozen=True)

    project: Path = Path("nextclip-project")
    """The project's folder."""
    server: str | None = None
    """The address that commands call instead of opening `project`."""
    token: SecretStr | None = None
    """What commands present to that server."""
    host: str = "127.0.0.1"
    port: int = Field(50051, ge=0, le=65535)
    """Where `serve` listens for gRPC; port 0 takes a free one."""
    http_port: int = Field(8750, ge=0, le=65535)
    """Where it serves the page."""
    allowed_hosts: tuple[str, ...] = ()
    """Names that HTTP callers may use, besides localhost and IP addresses. With tokens and no list, any."""
    workers: int = Field(default_factory=_usable_cores, ge=1)
    """Cores for indexing and ranking."""
    compute: Literal["ray", "threads"] = "ray"
    """What `serve` ranks on. Short commands and `nextclip.open` always use threads."""
    model: str | None = None
    """The appearance model: a name on Hugging Face, a folder, or "none" for motion only. A project keeps
    the one that it has, and a new one gets microsoft/xclip-base-patch32."""
    lease_seconds: float = Field(900, gt=0, le=365 * 86400)
    """How long an annotator holds a clip."""

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, TomlConfigSettingsSource(settings_cls)


def load_settings(**given: Any) -> Settings:
    """Values of None count as not given."""
    try:
        return Settings(**{name: value for name, value in given.items() if value is not None})
    except tomllib.TOMLDecodeError as error:
        raise InvalidArgument(f"nextclip.toml cannot be read: {error}.") from None
    except ValidationError as error:
        problems = "; ".join(f"{problem['loc'][0]}: {problem['msg'].lower()}" for problem in error.errors())
        raise InvalidArgument(f"A setting is wrong. {problems}.") from None
