"""The peer's features: DINOv2-small in PyTorch on every 8th frame, at 168x126.

It needs PyTorch, transformers and PyAV, and nothing of nextclip, so it runs in its own environment:

    python benchmarks/peer_embedding.py OUTPUT.npz VIDEO... [--threads N]

The output holds one (frames / 8, 384) array per file name. The seconds spent, not counting the loading
of the model, are printed.
"""

import argparse
import time
from pathlib import Path

import av
import numpy as np
import torch
from transformers import AutoModel

MEAN = torch.tensor([0.485, 0.456, 0.406]).view(1, 3, 1, 1)
DEVIATION = torch.tensor([0.229, 0.224, 0.225]).view(1, 3, 1, 1)


@torch.inference_mode()
def embed(model: torch.nn.Module, path: Path) -> np.ndarray:
    with av.open(path) as container:
        pictures = [
            frame.to_ndarray(width=168, height=126, format="rgb24", interpolation="AREA")
            for index, frame in enumerate(container.decode(video=0))
            if index % 8 == 0
        ]
    pixels = (torch.from_numpy(np.array(pictures)).permute(0, 3, 1, 2) / 255 - MEAN) / DEVIATION
    return torch.cat([model(pixel_values=batch).pooler_output for batch in pixels.split(16)]).numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("videos", type=Path, nargs="+")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    model = AutoModel.from_pretrained("facebook/dinov2-small").eval()
    started = time.perf_counter()
    vectors = {path.name: embed(model, path) for path in arguments.videos}
    print(time.perf_counter() - started)
    np.savez(arguments.output, **vectors)


if __name__ == "__main__":
    main()
