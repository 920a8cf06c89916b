"""The client's calls for bringing labels in and taking them out."""

from nextclip.client.calls import Calls


class ExchangeCalls(Calls):
    pass
