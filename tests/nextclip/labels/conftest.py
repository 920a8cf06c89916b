from tests.support.answers import folder, indexed_with_long_video  # noqa: F401
