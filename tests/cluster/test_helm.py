"""The chart against a real kube-apiserver. No pod runs, so its containers are started as local processes."""

import base64
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.cluster import Cluster
from tests.support.manual import run_page
from tests.support.processes import free_port, program
from tests.support.serving import grpc_server, wait_until

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
CHART = DEPLOY / "chart"


def call(name, *arguments, **options):
    done = subprocess.run([program(name), *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Kubernetes:
    def __init__(self, cluster):
        root, etcd, peers, port = (
            cluster.root,
            *(f"http://127.0.0.1:{free_port()}" for _ in "ab"),
            free_port(),
        )
        urls = {"listen-client-urls": etcd, "advertise-client-urls": etcd, "listen-peer-urls": peers}
        urls |= {
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
            "data-dir": root / "etcd",
        }
        cluster.run(
            "etcd", [program("etcd"), *(f"--{k}={v}" for k, v in urls.items())], int(etcd.rpartition(":")[2])
        ).wait()
        call("openssl", "genrsa", "-out", root / "accounts.key", "2048")
        (root / "tokens.csv").write_text("test-token,admin,1,system:masters\n")
        flags = {
            "etcd-servers": etcd,
            "cert-dir": root / "certificates",
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": port,
            "endpoint-reconciler-type": "none",
            "service-cluster-ip-range": "127.1.0.0/24",
            "token-auth-file": root / "tokens.csv",
            "service-account-issuer": "test",
            "service-account-key-file": root / "accounts.key",
            "service-account-signing-key-file": root / "accounts.key",
        }
        cluster.run(
            "apiserver", [program("kube-apiserver"), *(f"--{k}={v}" for k, v in flags.items())], port
        ).wait()
        self.env = {"KUBECONFIG": str(root / "kubeconfig"), "HOME": str(root)}
        self.kubectl(
            "config",
            "set-cluster",
            "test",
            f"--server=https://127.0.0.1:{port}",
            "--insecure-skip-tls-verify",
        )
        self.kubectl("config", "set-credentials", "test", "--token=test-token")
        self.kubectl(
            "config", "set-context", "test", "--cluster=test", "--user=test", "--namespace=labelling"
        )
        self.kubectl("config", "use-context", "test")
        ready = [program("kubectl"), "get", "--raw=/readyz"]
        wait_until(lambda: subprocess.run(ready, env=self.env, capture_output=True).returncode == 0)

    def kubectl(self, *arguments):
        return call("kubectl", *arguments, env=self.env)

    def try_to_create(self, manifest, *arguments):
        """Fails if the server would refuse it."""
        call(
            "kubectl", "create", "--dry-run=server", "--filename=-", *arguments, env=self.env, input=manifest
        )

    def helm(self, *arguments):
        return call("helm", *arguments, env=self.env)

    def get(self, what):
        return json.loads(self.kubectl("get", what, "--output=json"))


@pytest.fixture(scope="module")
def kubernetes(shared):
    with Cluster() as cluster:
        api = Kubernetes(cluster)
        api.kubectl("create", "--filename", shared / "kuberay" / "ray.io_rayclusters.yaml")
        wait_until(lambda: "rayclusters" in api.kubectl("api-resources", "--api-group=ray.io"))
        api.helm("install", "nextclip", CHART, "--create-namespace")
        yield api


def container_of(workload):
    return workload["spec"]["template"]["spec"]["containers"][0]


def test_upgrade_and_rollback_keep_the_generated_secrets(kubernetes):
    secrets = kubernetes.get("secret/nextclip")["data"]
    everything = {
        "image.tag": "next",
        "gateway.autoscaling.enabled": "true",
        "gateway.tlsSecret": "own-tls",
        "ray.workers.maxReplicas": 4,
        "ingress.page.host": "page.test",
        "ingress.grpc.host": "grpc.test",
        "monitoring.dashboard": "true",
        "settings.allowed_sources": "{s3://footage}",
    }
    kubernetes.helm(
        "upgrade", "nextclip", CHART, *(f"--set={name}={value}" for name, value in everything.items())
    )
    upgraded = container_of(kubernetes.get("deployment/nextclip-gateway"))
    assert upgraded["image"] == "nextclip:next"
    assert {"name": "NEXTCLIP_ALLOWED_SOURCES", "value": '["s3://footage"]'} in upgraded["env"]
    assert [len(kubernetes.get(kind)["items"]) for kind in ("ingress", "hpa", "networkpolicy")] == [2, 1, 6]
    assert kubernetes.get("raycluster/nextclip-ray")["spec"]["enableInTreeAutoscaling"]
    assert kubernetes.get("secret/nextclip")["data"] == secrets

    kubernetes.helm("rollback", "nextclip", 1)
    assert container_of(kubernetes.get("deployment/nextclip-gateway"))["image"] == "nextclip:0.1.0"
    assert kubernetes.get("ingress")["items"] == []
    assert kubernetes.get("secret/nextclip")["data"] == secrets


def test_every_pod_meets_the_restricted_security_standard(kubernetes):
    kubernetes.kubectl("create", "namespace", "strict")
    kubernetes.kubectl("label", "namespace", "strict", "pod-security.kubernetes.io/enforce=restricted")
    scaling = ["--set=ray.gpuWorkers.maxReplicas=2", "--show-only=templates/ray-cluster.yaml"]
    ray = yaml.safe_load(kubernetes.helm("template", "nextclip", CHART, *scaling))["spec"]
    kubernetes.try_to_create(
        json.dumps({"apiVersion": "ray.io/v1", "kind": "RayCluster", "metadata": {"name": "r"}, "spec": ray})
    )
    sidecar = {"name": "autoscaler", "image": "nextclip", **ray["autoscalerOptions"]}  # as KubeRay adds it
    ray["headGroupSpec"]["template"]["spec"]["containers"].append(sidecar)
    gpu_pod = ray["workerGroupSpecs"][1]["template"]["spec"]
    assert gpu_pod["containers"][0]["resources"]["limits"]["nvidia.com/gpu"] == 1
    workloads = [item["spec"] for item in kubernetes.get("deployments,statefulsets,jobs")["items"]]
    pods = [part["template"]["spec"] for part in [*workloads, ray["headGroupSpec"], *ray["workerGroupSpecs"]]]
    for account in ("default", "nextclip"):
        kubernetes.kubectl("create", "serviceaccount", account, "--namespace=strict")
    assert len(pods) == 9
    for pod in pods:
        pod["volumes"] = pod.get("volumes", [{"name": "data", "emptyDir": {}}])
        manifest = json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}, "spec": pod})
        kubernetes.try_to_create(manifest, "--namespace=strict")


def test_external_servers_replace_the_bundled_ones_and_a_misspelt_value_is_refused():
    external = [
        "postgresql.url=postgresql://db/x",
        "nats.url=nats://q",
        "s3.url=s3://b",
        "ray.address=ray://r:1",
    ]
    options = [f"--set={value}" for value in [*external, "monitoring.prometheusOperator=true"]]
    kinds = {item["kind"] for item in yaml.safe_load_all(call("helm", "template", CHART, *options)) if item}
    assert "PrometheusRule" in kinds and not kinds & {"StatefulSet", "RayCluster"}
    with pytest.raises(AssertionError, match="replica"):
        call("helm", "template", CHART, "--set=gateway.replica=3")


def test_the_installed_containers_own_commands_complete_a_round(kubernetes):
    secrets = {
        key: base64.b64decode(value).decode()
        for key, value in kubernetes.get("secret/nextclip")["data"].items()
    }
    services = {item["metadata"]["name"] for item in kubernetes.get("services")["items"]} | {
        "nextclip-ray-head-svc"
    }
    ports = {str(port): str(free_port()) for port in (5432, 4222, 9000, 10001, 50051)}

    with Cluster() as local:

        def here(text):
            """Only what Kubernetes would provide is changed: names, addresses, ports and the volume."""
            text = re.sub("|".join([*services, r"0\.0\.0\.0"]), "127.0.0.1", text)
            text = re.sub(r"(?<![^:=])\d+\b", lambda port: ports.get(port[0], port[0]), text)
            return re.sub("(?<![^=])/(data|tmp)", lambda folder: str(local.root / folder[1]), text)

        def environment(container):
            secret = {
                v["name"]: secrets[v["valueFrom"]["secretKeyRef"]["key"]]
                for v in container["env"]
                if "valueFrom" in v
            }
            return {v["name"]: here(v.get("value") or secret[v["name"]]) for v in container["env"]}

        def command(container):
            name, *rest = (
                re.sub(r"\$\((\w+)\)", lambda v: environment(container)[v[1]], part)
                for part in container["command"]
            )
            return [
                Path(sys.executable).with_name(name) if name == "nextclip" else program(name),
                *map(here, rest),
            ]

        def start(workload, ready, *options, **more):
            container = container_of(kubernetes.get(workload))
            return local.run(
                container["name"], [*command(container), *options], ready, environment(container) | more
            )

        postgres = environment(container_of(kubernetes.get("statefulset/nextclip-postgresql")))
        local.start_postgres(ports["5432"], postgres["POSTGRES_PASSWORD"])  # as its image's entry point would
        start("statefulset/nextclip-nats", int(ports["4222"]))
        (local.root / "data").mkdir(exist_ok=True)
        start("statefulset/nextclip-s3", int(ports["9000"]), *local.s3_inner_ports()).wait()
        ray = kubernetes.get("raycluster/nextclip-ray")["spec"]
        (workers,) = ray["workerGroupSpecs"]
        gcs = free_port()
        given = [f"--{name}={here(value)}" for name, value in ray["headGroupSpec"]["rayStartParams"].items()]
        head_env, worker_env = (
            environment(group["template"]["spec"]["containers"][0])
            for group in (ray["headGroupSpec"], workers)
        )
        local.start_ray_head(f"--port={gcs}", *given, env=head_env).wait()
        local.start_ray_node(gcs, 2, worker_env)

        migration = start("job/nextclip-migrate-1", None)
        for role in ("coordinator", "gateway"):
            listening = {
                "NEXTCLIP_PORT": ports["50051"],
                "NEXTCLIP_HTTP_PORT": "0",
                "NEXTCLIP_METRICS_PORT": "0",
            }
            start(f"deployment/nextclip-{role}", lambda said: '"Ready."' in said, **listening).wait()
        assert migration.process.wait(120) == 0, migration.log.read_text()

        (test,) = yaml.safe_load(kubernetes.helm("get", "hooks", "nextclip"))["spec"]["containers"]
        check = local.run("check", command(test), None, environment(test))
        assert check.process.wait(240) == 0, check.log.read_text()
        assert "indexed, ranked, stored and detected" in check.log.read_text()


def test_the_compose_file_is_valid_and_publishes_only_on_loopback():
    secrets = dict.fromkeys(
        ["OPERATOR_TOKEN", "RAY_TOKEN", "POSTGRES_PASSWORD", "NATS_TOKEN", "S3_SECRET"], "x" * 20
    )
    config = json.loads(
        call("docker-compose", "--file", DEPLOY / "compose.yaml", "config", "--format=json", env=secrets)
    )
    published = [port for service in config["services"].values() for port in service.get("ports", [])]
    assert [(port["host_ip"], port["target"]) for port in published] == [
        ("127.0.0.1", 50051),
        ("127.0.0.1", 8750),
    ]
    assert [name for name, service in config["services"].items() if "build" in service] == ["ray"]
    values = yaml.safe_load((CHART / "values.yaml").read_text())
    for service, value in {"postgres": "postgresql", "nats": "nats", "s3": "s3"}.items():
        assert config["services"][service]["image"] == values[value]["image"]
    rendered = yaml.safe_load_all(
        call("helm", "template", CHART, "--show-only=templates/bundled-servers.yaml")
    )
    s3 = config["services"]["s3"]
    assert [*s3["entrypoint"], *s3["command"]] == container_of(list(rendered)[-1])["command"]


def test_the_alerts_and_the_dashboards_queries_are_valid_and_a_missing_coordinator_alerts(tmp_path):
    panels = json.loads((CHART / "files" / "dashboard.json").read_text())["panels"]
    queries = [{"record": f"panel:{panel['id']}", "expr": panel["targets"][0]["expr"]} for panel in panels]
    (tmp_path / "panels.yaml").write_text(yaml.safe_dump({"groups": [{"name": "panels", "rules": queries}]}))
    alert = {
        "exp_labels": {"project": "default", "severity": "critical"},
        "exp_annotations": {"summary": "Nobody coordinates project default, so its rankings grow stale."},
    }
    case = {
        "interval": "1m",
        "input_series": [{"series": 'nextclip_leading{project="default"}', "values": "1 1 0 0 0 0"}],
        "alert_rule_test": [
            {"eval_time": "1m", "alertname": "NextclipNoCoordinator", "exp_alerts": []},
            {"eval_time": "5m", "alertname": "NextclipNoCoordinator", "exp_alerts": [alert]},
        ],
    }
    rules = [str(CHART / "files" / "alerts.yaml"), str(tmp_path / "panels.yaml")]
    (tmp_path / "test.yaml").write_text(yaml.safe_dump({"rule_files": rules, "tests": [case]}))
    assert "SUCCESS" in call("promtool", "test", "rules", tmp_path / "test.yaml")


def test_the_operators_page_of_the_manual(kubernetes, folder, tmp_path):
    shutil.copytree(DEPLOY, tmp_path / "deploy")
    token = "the-operators-test-token"
    with grpc_server(folder, operator_token=token) as server:
        places = {
            "grpcs://labels.example.com:443": server.address,
            "THE_OPERATORS_TOKEN": token,
            "helm install nextclip": "helm install --namespace manual --create-namespace nextclip",
            "YOUR_REGISTRY": "registry.test",
        }
        said = run_page(
            "docs/operations.md", tmp_path, kubernetes.env | {"NEXTCLIP_PROJECT": str(folder)}, places
        )
    assert "STATUS: deployed" in said and said.count("Its id is") == 2
