"""What a client sees that was generated from the protos alone."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_status import rpc_status

import nextclip
from nextclip.api.contract import METHODS
from nextclip.api.server import GrpcServer
from nextclip.indexing.additions import add_paths
from nextclip.runtime.projects import Projects
from nextclip.values.settings import load_settings
from tests.support.serving import grpc_server

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def channel(folder):
    with grpc_server(folder) as server, grpc.insecure_channel(server.address) as opened:
        assert server.address.startswith("127.0.0.1:")
        yield opened


def call(channel, name, **fields):
    method = METHODS[f"{name}Request"]
    stub = channel.unary_unary(method.path, method.request.SerializeToString, method.response.FromString)
    return stub(method.request(**fields))


def health(channel):
    return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status


def test_health_and_reflection_are_served(channel):
    assert health(channel) == health_pb2.HealthCheckResponse.SERVING
    reflected = ProtoReflectionDescriptorDatabase(channel)
    assert "nextclip.v1.NextclipService" in reflected.get_services()
    (service,) = reflected.FindFileContainingSymbol("nextclip.v1.NextclipService").service
    assert {"Select", "Annotate"} <= {method.name for method in service.method}


def test_each_kind_of_mistake_has_its_own_code_and_reason(channel):
    task = call(channel, "Select", labels=["bounce"], count=12).tasks[0]
    outside = [{"actions": [{"start_frame": 0, "end_frame": 999}]}]
    mistakes = [
        ("Annotate", {"task": task.id, "answers": outside}, "OUT_OF_RANGE", "OUTSIDE_VIDEO"),
        ("Annotate", {"task": "unknown", "answers": [{}]}, "NOT_FOUND", "NOT_FOUND"),
        ("Annotate", {"task": task.id}, "INVALID_ARGUMENT", "INVALID_ARGUMENT"),
        ("Select", {"labels": ["bounce"], "strategy": "best"}, "INVALID_ARGUMENT", "INVALID_ARGUMENT"),
        ("Select", {"labels": ["bounce"]}, "FAILED_PRECONDITION", "POOL_EXHAUSTED"),
        ("GetStatus", {"project": "another"}, "NOT_FOUND", "NOT_FOUND"),
        ("ListVideos", {"page_token": "made up"}, "INVALID_ARGUMENT", "INVALID_ARGUMENT"),
    ]
    for name, fields, code, reason in mistakes:
        with pytest.raises(grpc.RpcError) as failure:
            call(channel, name, **fields)
        info = error_details_pb2.ErrorInfo()
        rpc_status.from_call(failure.value).details[0].Unpack(info)
        assert (failure.value.code().name, info.reason) == (code, reason)


def test_a_caller_cannot_name_a_file_on_the_server(channel, clips, tmp_path):
    call(channel, "Annotate", video="clip-00.mp4", answers=[{"label": "x", "actions": [{"end_frame": 50}]}])
    (tmp_path / "private.mp4").write_bytes((clips[0] / "clip-01.mp4").read_bytes())
    for reference in (str(tmp_path / "private.mp4"), "../../private.mp4"):
        with pytest.raises(grpc.RpcError) as failure:
            call(channel, "Detect", video=reference, label="x")
        assert failure.value.code() is grpc.StatusCode.NOT_FOUND


def test_a_call_that_comes_during_the_first_indexing_waits_for_it(clips, tmp_path):
    projects = Projects(load_settings(project=tmp_path / "new", port=0))
    server = GrpcServer(projects)
    server.start()
    with grpc.insecure_channel(server.address) as channel, ThreadPoolExecutor(1) as thread:
        assert health(channel) == health_pb2.HealthCheckResponse.NOT_SERVING
        early = thread.submit(call, channel, "Select", labels=["bounce"])
        add_paths(projects.open(), [clips[0] / "clip-00.mp4"], lambda _: None)
        server.mark_ready()
        assert early.result().tasks[0].video == "clip-00.mp4"
    server.stop()
    projects.close()


def test_a_port_in_use_is_refused_and_a_missing_server_is_named(folder):
    with grpc_server(folder) as server:
        port = int(server.address.rpartition(":")[2])
        with pytest.raises(nextclip.Unavailable, match="in use"):
            GrpcServer(Projects(load_settings(project=folder, port=port)))
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*silent.getsockname())
        with nextclip.connect(address) as client, pytest.raises(nextclip.Unavailable, match=address):
            client.status()


def test_the_committed_messages_match_the_protos(tmp_path):
    subprocess.run([sys.executable, ROOT / "protos" / "generate.py", tmp_path], check=True)
    generated = sorted(tmp_path.rglob("*_pb2.py*"))
    assert generated
    for path in generated:
        assert path.read_text() == (ROOT / "services" / path.relative_to(tmp_path)).read_text()
