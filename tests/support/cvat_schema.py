"""Holds recorded calls to the CVAT SDK, which is generated from CVAT's OpenAPI schema.

It runs in the SDK's own environment, reads the calls as JSON, and prints each endpoint that they use.
"""

import json
import re
import sys

from cvat_sdk.api_client import ApiClient
from cvat_sdk.api_client.model_utils import validate_and_convert_types

client = ApiClient()
names = ("projects", "labels", "tasks", "jobs", "requests", "users", "memberships")
apis = [getattr(client, f"{name}_api") for name in names]
endpoints = [value for api in apis for name, value in vars(api).items() if name.endswith("_endpoint")]


def check(value, types):
    """Required fields, types and choices are the SDK's to check. It lets unknown fields pass."""
    model = validate_and_convert_types(
        json.loads(json.dumps(value)), types, ["body"], True, True, client.configuration
    )
    no_unknown_fields(value, model)


def no_unknown_fields(value, model):
    if isinstance(value, list):
        for pair in zip(value, model, strict=True):
            no_unknown_fields(*pair)
    elif isinstance(value, dict):
        for name in value:
            assert name in model.attribute_map, f"{type(model).__name__} has no field {name}"
            no_unknown_fields(value[name], model[name])


for method, path, query, body, reply in json.load(sys.stdin):
    (endpoint,) = (
        known
        for known in endpoints
        if known.settings["http_method"] == method
        and re.fullmatch(known.settings["endpoint_path"].replace("{id}", r"\d+"), path)
    )
    for name, value in query.items():
        assert endpoint.location_map[name] == "query", name
        assert value in endpoint.allowed_values.get((name,), {"": value}).values(), value
    if body is not None:
        (name,) = (name for name, place in endpoint.location_map.items() if place == "body")
        check(body, endpoint.openapi_types[name])
    if reply:
        check(reply, endpoint.settings["response_schema"])
    print(method, endpoint.settings["endpoint_path"])
