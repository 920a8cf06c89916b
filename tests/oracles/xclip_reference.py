"""Writes xclip_reference.json with the model as transformers runs it. Needs PyTorch and transformers."""

import json
from pathlib import Path

import numpy as np

NAME, PHRASE, KEPT = "microsoft/xclip-base-patch32", "brush hair", 96


def pictures():
    """Eight frames of drifting coloured waves."""
    time, y, x, colour = np.ogrid[:8, :192, :192, :3]
    waves = np.sin(x / (5 + 3 * time) + colour * time) * np.cos(y / (30 - 3 * time) + colour)
    return (127 + 120 * waves).astype(np.uint8)


def main():
    import torch
    from transformers import AutoTokenizer, XCLIPModel

    model = XCLIPModel.from_pretrained(NAME).eval()
    pixels = (pictures() / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    with torch.inference_mode():
        batch = torch.tensor(pixels, dtype=torch.float32).permute(0, 3, 1, 2)
        frames = model.vision_model(pixel_values=batch, interpolate_pos_encoding=True).pooler_output
        text = model.text_model(**AutoTokenizer.from_pretrained(NAME)(PHRASE, return_tensors="pt"))
        phrase = model.text_projection(text.pooler_output)[0] @ model.visual_projection.weight
    values = {"frames": frames[:, :KEPT], "phrase": phrase[:KEPT]}
    rounded = {name: value.double().numpy().round(4).tolist() for name, value in values.items()}
    Path(__file__).with_suffix(".json").write_text(json.dumps(rounded) + "\n")


if __name__ == "__main__":
    main()
