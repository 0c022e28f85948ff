"""`make glyphs`: train the screenshot reader's network on tiles in random skins, and save its weights.

The fonts come from these Debian packages: fonts-cantarell fonts-dejavu-core fonts-inter fonts-liberation2
fonts-open-sans fonts-roboto-unhinted fonts-urw-base35
"""

import multiprocessing
import random
import re
import sys
from pathlib import Path

import jax
import numpy as np
import optax

from minewise.formats.screenshot.glyphs import GLYPHS, cut_tiles, features_of, network
from minewise.formats.screenshot.grid import Axis, Grid
from tests.support.skins import Skin, degraded

SKINS = 16_000
EPOCHS = 8
BATCH = 128
SHAPES = {"first": (36, 24), "second": (216, 48), "hidden": (768, 96), "output": (96, len(GLYPHS))}
FAMILIES = r"(Cantarell|DejaVuSans|DejaVuSerif|Inter|Liberation\w+|OpenSans|Roboto|Nimbus\w+|C059|URW\w+)"
FONTS = sorted(
    str(path)
    for path in Path("/usr/share/fonts").rglob("*.[ot]tf")
    if re.fullmatch(
        rf"{FAMILIES}(Mono)?(-(Regular|Medium|Semi[bB]old|Bold|ExtraBold|Black|Book|Demi))?", path.stem
    )
)


def samples(seed):
    """Return the features and the label of each tile of one small board, cut with a slightly wrong grid."""
    rng = random.Random(seed)
    marks = rng.sample("0.112345678F?xx", 15)
    rows = [marks[start : start + 5] for start in range(0, 15, 5)]
    pitch = rng.choice([rng.randint(12, 20), rng.randint(16, 48)])
    scale = rng.choice([1, rng.uniform(max(0.5, 12 / pitch), 1.5)])
    picture = degraded(Skin(rng, FONTS, dims=True).board(rows, pitch), rng, scale)
    axes = []
    for length, cells in zip(picture.size, (5, 3), strict=True):
        start, end = (length / cells * rng.uniform(-0.13, 0.13) for _ in range(2))
        axes.append(Axis(start, (length + end - start) / cells, cells))
    labels = [max(0, GLYPHS.find(mark)) for mark in marks]
    return features_of(cut_tiles(picture, Grid(*axes))).astype(np.float16), labels


def main(path):
    if len(FONTS) < 40:
        sys.exit(__doc__)
    with multiprocessing.get_context("spawn").Pool() as pool:
        tiles, labels = map(np.concatenate, zip(*pool.map(samples, range(SKINS), 50), strict=True))
    rng = np.random.default_rng(0)
    weights = {
        name: rng.normal(0, (2 / shape[0]) ** 0.5, shape).astype("f") for name, shape in SHAPES.items()
    }
    weights |= {f"{name}_bias": np.zeros(shape[1], "f") for name, shape in SHAPES.items()}
    batches = len(labels) // BATCH
    optimiser = optax.adamw(optax.cosine_onecycle_schedule(EPOCHS * batches, 0.004), weight_decay=0.03)
    state = optimiser.init(weights)

    def loss(weights, features, label):
        return optax.softmax_cross_entropy_with_integer_labels(network(weights, features), label).mean()

    @jax.jit
    def step(weights, state, features, label):
        value, gradient = jax.value_and_grad(loss)(weights, features, label)
        updates, state = optimiser.update(gradient, state, weights)
        return optax.apply_updates(weights, updates), state, value

    for epoch in range(EPOCHS):
        losses = []
        for batch in rng.permutation(len(labels))[: batches * BATCH].reshape(batches, BATCH):
            weights, state, value = step(weights, state, tiles[batch].astype("f"), labels[batch])
            losses.append(value)
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.4f}", flush=True)
    np.savez_compressed(path, **{name: np.asarray(values, np.float16) for name, values in weights.items()})


if __name__ == "__main__":
    main(sys.argv[1])
