"""CVAT for video 1.1, whose reader and writer each have a file."""

from nextclip.formats.cvat_reading import read, recognises
from nextclip.formats.cvat_writing import files, write

__all__ = ["files", "read", "recognises", "write"]
