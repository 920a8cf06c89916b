"""The client's calls for tracks."""

from nextclip.client.calls import Calls


class TrackCalls(Calls):
    pass
