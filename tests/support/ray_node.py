"""One more Ray node on this machine: `python ray_node.py GCS_PORT CORES`.

`ray start --address` insists on looking for an outward address, so the node is made as Ray's own
`cluster_utils` makes one, which stays on loopback.
"""

import signal
import sys

from ray._private.node import Node
from ray._private.parameter import RayParams

signal.signal(signal.SIGTERM, lambda *_: sys.exit())
parameters = RayParams(
    gcs_address=f"127.0.0.1:{sys.argv[1]}",
    node_ip_address="127.0.0.1",
    num_cpus=int(sys.argv[2]),
    num_gpus=0,
    min_worker_port=0,
    max_worker_port=0,
    dashboard_agent_listen_port=0,
    include_log_monitor=False,
)
Node(parameters, head=False, shutdown_at_exit=True, spawn_reaper=False)
print("The node is up.", flush=True)
signal.pause()
