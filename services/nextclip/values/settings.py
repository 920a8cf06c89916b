"""Every setting, from flags, then `NEXTCLIP_*` variables, then `nextclip.toml` in the working folder."""

import ipaddress
import os
import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, FilePath, PrivateAttr, SecretStr, ValidationError, model_validator
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
    TomlConfigSettingsSource,
)

from nextclip.values.errors import InvalidArgument

DEFAULT_PROJECT = "default"
_IN_A_FOLDER = {"database_url": "", "storage_url": "", "queue_url": "", "ray_address": ""}
"""Whoever names a folder means that folder, whatever cluster the environment speaks of."""

_SHORTEST_TOKEN = 16


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEXTCLIP_", toml_file="nextclip.toml", frozen=True)

    project: Path = Path("nextclip-project")
    """The project's folder."""
    project_name: str = DEFAULT_PROJECT
    """Which of the deployment's projects commands work on."""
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
    """The appearance model: a name on Hugging Face, a folder, or "none" for motion only. A new project gets
    it, or else microsoft/xclip-base-patch32. Only `add --model`, or `open(model=).add`, changes it."""
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    """What a model from `transformers` runs on. On a cluster, "cuda" makes indexing ask Ray for GPUs."""
    warm_up: bool = True
    """Whether `add` and `serve` compile a new install's kernels in the background."""
    lease_seconds: float = Field(900, gt=0, le=365 * 86400)
    """How long an annotator holds a clip."""

    database_url: SecretStr = SecretStr("")
    """postgresql://user:password@host/name. With it, projects live there and not in `project`."""
    storage_url: str = ""
    """s3://bucket/prefix, or a folder that every machine has; for their features and videos."""
    queue_url: SecretStr = SecretStr("")
    """nats://host:4222. Without it, the coordinator reads the outbox itself."""
    ray_address: str = ""
    """ray://host:10001, an existing Ray cluster."""
    metrics_port: int = Field(9464, ge=0, le=65535)
    """Where `gateway` and `coordinator` serve /metrics, /healthz and /readyz."""

    require_tokens: bool = False
    """On loopback too, such as behind a proxy. Anywhere else they are always required."""
    operator_token: SecretStr = SecretStr("")
    """An admin of every project, who alone can make projects. Setting it makes tokens required."""
    tls_certificate: FilePath | None = None
    tls_key: FilePath | None = None
    """PEM files. With both, the server speaks only TLS."""
    tls_ca: FilePath | None = None
    """Whom commands trust at a grpcs:// address, if not the usual authorities."""
    allowed_sources: tuple[str, ...] = ()
    """Folders and s3:// prefixes that a caller may ask the server to read."""
    calls_per_second: float = Field(1000, ge=1)
    """For each token, on each gateway."""

    _names_a_model: bool = PrivateAttr(False)

    @property
    def names_a_model(self) -> bool:
        """Whether `model` came from a flag or keyword, and not from the surroundings."""
        return self._names_a_model

    @property
    def on_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if bool(self.database_url.get_secret_value()) != bool(self.storage_url):
            raise ValueError("database_url and storage_url go together")
        if bool(self.tls_certificate) != bool(self.tls_key):
            raise ValueError("tls_certificate and tls_key go together")
        if 0 < len(self.operator_token.get_secret_value()) < _SHORTEST_TOKEN:
            raise ValueError(f"operator_token needs at least {_SHORTEST_TOKEN} characters")
        return self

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
    given = {name: value for name, value in given.items() if value is not None}
    try:
        settings = Settings(**{**(_IN_A_FOLDER if "project" in given else {}), **given})
    except tomllib.TOMLDecodeError as error:
        raise InvalidArgument(f"nextclip.toml cannot be read: {error}.") from None
    except SettingsError as error:
        raise InvalidArgument(f'A setting is wrong: {error}. Write a list as JSON: ["a", "b"].') from None
    except ValidationError as error:
        problems = (": ".join([*map(str, problem["loc"][:1]), problem["msg"]]) for problem in error.errors())
        raise InvalidArgument(
            f"A setting is wrong. {'; '.join(problems).replace('Value error, ', '')}."
        ) from None
    settings._names_a_model = bool(given.get("model"))
    return settings
