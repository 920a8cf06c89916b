"""The cluster column on one machine: PostgreSQL, NATS, MinIO, Ray nodes, gateways and coordinators."""

import contextlib
import itertools
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from nextclip.scoring import ray_session
from tests.support.processes import Server, free_port, program
from tests.support.serving import COMMAND

_AS_POSTGRES = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root


class Cluster(contextlib.ExitStack):
    """Starts each server when it is asked for, and kills them all at the end."""

    def __init__(self, small_disk=False):
        """With a `small_disk`, PostgreSQL and NATS share one that a test can fill."""
        super().__init__()
        self.root = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="nc")))  # short, for sockets
        self.root.chmod(0o755)
        self.disk = self.root / "disk"
        self.disk.mkdir()
        if small_disk:
            subprocess.run(
                ["mount", "-t", "tmpfs", "-o", "size=160m,mode=755", "tmpfs", self.disk], check=True
            )
            self.callback(subprocess.run, ["umount", "--lazy", self.disk], check=True)
        self._numbers = itertools.count()
        self.env = {**ray_session.QUIET, **ray_session.ONE_MACHINE, **ray_session.quiet_home(self.root)}
        self.env |= {
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN", secrets.token_hex(32)),
        }
        self.env |= {
            "AWS_EC2_METADATA_DISABLED": "true",
            "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")),
            "GRPC_ENABLE_FORK_SUPPORT": "0",  # as in the image
            "RAY_worker_niceness": "0",  # or a busy machine starves them
        }

    def run(self, name, command, ready, env=None, **options):
        log = self.root / f"{name}-{next(self._numbers)}.log"
        server = Server(log, command, ready, {**self.env, **(env or {})}, **options)
        self.callback(server.kill)
        return server.start()

    def start_postgres(self, port=None, password="test"):
        data, port = self.disk / "postgres", port or free_port()
        data.mkdir(mode=0o700)
        if _AS_POSTGRES:
            shutil.chown(data, "postgres")
        (self.root / "password").write_text(password)
        account = ["--username=nextclip", "--auth=scram-sha-256", f"--pwfile={self.root}/password"]
        initdb = [program("initdb"), "--no-sync", "--encoding=UTF8", "--wal-segsize=1", *account, data]
        subprocess.run(initdb, check=True, capture_output=True, cwd=self.root, **_AS_POSTGRES)
        command = [program("postgres"), "-D", data, "-p", port, "-h", "127.0.0.1", "-k", ""]
        self.postgres = self.run(
            "postgres", command, lambda said: "ready to accept" in said, **_AS_POSTGRES
        ).wait()
        self._postgres_url = f"postgresql://nextclip:{password}@127.0.0.1:{port}"
        with psycopg.connect(f"{self._postgres_url}/postgres", autocommit=True) as connection:
            connection.execute("CREATE DATABASE nextclip")

    def new_database(self):
        name = f"test{next(self._numbers)}"
        with psycopg.connect(f"{self._postgres_url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._postgres_url}/{name}"

    def start_nats(self):
        port, self.nats_store = free_port(), self.disk / "nats"
        command = [
            program("nats-server"),
            "--jetstream",
            "--store_dir",
            self.nats_store,
            "--addr",
            "127.0.0.1",
            "--port",
            port,
        ]
        self.nats = self.run("nats", command, lambda said: "Server is ready" in said).wait()
        self.queue_url = f"nats://127.0.0.1:{port}"

    def start_s3(self):
        port, secret, data = free_port(), secrets.token_hex(16), self.root / "s3"
        data.mkdir()
        options = ["-ip=127.0.0.1", "-master.peers=none", "-master.telemetry=false", "-volume.max=100"]
        options += [f"-dir={data}", "-s3", f"-s3.port={port}", "-s3.port.iceberg=0", *self.s3_inner_ports()]
        keys = {"AWS_ACCESS_KEY_ID": "nextclip", "AWS_SECRET_ACCESS_KEY": secret}
        self.s3 = self.run("s3", [program("weed"), "server", *options], port, keys).wait()
        self.s3_env = {
            "AWS_ACCESS_KEY_ID": "nextclip",
            "AWS_SECRET_ACCESS_KEY": secret,
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        self.s3_env |= {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}"}
        self.env |= self.s3_env

    def s3_inner_ports(self):
        """SeaweedFS is four servers in one process, whose usual ports may be taken."""
        ports = [f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
        sockets = [f"-{part}.localSocket={self.root}/{part}.sock" for part in ("filer", "s3")]
        return [*(f"-{name}={free_port()}" for name in [*ports, "s3.port.grpc"]), *sockets]

    def new_bucket(self):
        return f"s3://bucket/nextclip{next(self._numbers)}"

    def start_ray(self, nodes):
        """A head with no cores, and nodes of one each."""
        gcs, client = free_port(), free_port()
        ports = [f"--port={gcs}", f"--ray-client-server-port={client}"]
        self.ray_head = self.start_ray_head("--num-cpus=0", *ports).wait()
        self.ray_address = f"ray://127.0.0.1:{client}"
        self.ray_nodes = [self.start_ray_node(gcs, cores=1).wait() for _ in range(nodes)]

    def start_ray_head(self, *arguments, env=None):
        alone = [
            "--node-ip-address=127.0.0.1",
            "--num-gpus=0",
            "--disable-usage-stats",
            "--include-dashboard=false",
        ]
        any_ports = ["--min-worker-port=0", "--max-worker-port=0", "--dashboard-agent-listen-port=0"]
        ray = [
            Path(sys.executable).with_name("ray"),
            "start",
            "--head",
            "--block",
            f"--temp-dir={self.root}/ray",
        ]
        unbuffered = {"PYTHONUNBUFFERED": "1", **(env or {})}
        return self.run(
            "ray", [*ray, *alone, *any_ports, *arguments], lambda said: "will now block" in said, unbuffered
        )

    def start_ray_node(self, gcs_port, cores, env=None):
        command = [sys.executable, Path(__file__).with_name("ray_node.py"), gcs_port, cores]
        return self.run("ray-node", command, lambda said: "is up" in said, env)

    def start_role(self, role, settings):
        """Its ports are in `.ports`, and stay the same when it is started again."""
        ports = {name: free_port() for name in ("port", "http_port", "metrics_port")}
        env = {f"NEXTCLIP_{name.upper()}": str(value) for name, value in {**settings, **ports}.items()}
        server = self.run(role, [*COMMAND, role], lambda said: '"Ready."' in said, env)
        server.ports, server.address = ports, f"127.0.0.1:{ports['port']}"
        return server
