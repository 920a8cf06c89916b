"""The tables as they are now. Each change here needs a file in `migrations/versions`.

Times are seconds since 1970. A version is a count of the project's changes to labels and pool.
"""
