"""The platforms, by the name that users link them by."""

from collections.abc import Callable

from nextclip.connectors.cvat import Cvat
from nextclip.connectors.label_studio import LabelStudio
from nextclip.connectors.platform import Platform, Remote

PLATFORMS: dict[str, Callable[[Remote], Platform]] = {"label-studio": LabelStudio, "cvat": Cvat}
