"""The route by which the page reaches every gRPC method."""

import httpx
import pytest


def call(server, method, **fields):
    return httpx.post(f"{server.url}/api/call/{method}", json=fields, timeout=120)


def test_a_method_is_called_with_the_fields_of_its_request(server, store, clips):
    name = next(iter(clips[1]))
    action = {"start_frame": 3, "end_frame": 9, "box": [1, 2, 30, 40], "track": None}
    answers = [{"label": "bounce", "actions": [action]}]
    assert call(server, "Annotate", video=name, answers=answers, annotator="ann").status_code == 200
    (stored,) = call(server, "ListAnnotations", request_id="ignored").json()["annotations"]
    assert stored["annotator"] == "ann"
    assert action.items() <= stored["actions"][0].items()


@pytest.mark.parametrize(
    ("method", "fields", "status", "says"),
    [
        ("ListAnotations", {}, 404, "Did you mean 'ListAnnotations'?"),
        ("ListAnnotations", {"lable": "x"}, 400, "lable"),
        ("ListAnnotations", {"page_size": "many"}, 400, "page_size"),
        ("ListAnnotations", {"page_size": 2**70}, 400, "too large"),
    ],
)
def test_a_bad_call_names_its_fault(server, method, fields, status, says):
    response = call(server, method, **fields)
    assert response.status_code == status
    assert says in response.json()["message"]
