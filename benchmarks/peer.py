"""The peer: what an engineer would put together today from scikit-activeml and a pretrained model.

DINOv2-small embeddings (`peer_embedding.py`) averaged over the clip, centred and normalised; balanced
logistic regression with C=10; uncertainty sampling. For spans it gets nextclip's own span finding: the
same training windows, candidates, length prior and peaks, scored by a second such regression.
"""

from dataclasses import replace

import numpy as np
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import UncertaintySampling
from sklearn.linear_model import LogisticRegression

from al_core.detector.peaks import best_spans
from al_core.detector.training_rows import training_windows, usual_length
from al_core.detector.windows import candidate_spans, length_costs
from al_core.evaluation.labelled_set import LabelledVideo
from al_core.evaluation.measures import Judge
from al_core.evaluation.simulation import Method, Trial
from al_core.examples import Features, Found, Volume
from al_core.features.step_values import Steps
from al_core.selection.pool import Pool
from al_core.selection.round import LabelState, Pick, Round, Strategy

STREAM = "peer"  # nextclip's detector ignores a stream that it does not know


def with_peer_stream(video: LabelledVideo, vectors: np.ndarray) -> LabelledVideo:
    steps = video.features.steps
    rows = ((np.arange(len(steps)) + 0.5) * len(vectors) / len(steps)).astype(int)
    return replace(
        video,
        features=replace(
            video.features, steps=Steps(steps.extents, {**steps.streams, STREAM: vectors[rows]})
        ),
    )


def regression() -> LogisticRegression:
    return LogisticRegression(C=10, class_weight="balanced", max_iter=1000)


class Embedding:
    def __init__(self, pool: Pool) -> None:
        self._centre = np.mean([clip.steps.streams[STREAM].mean(axis=0) for clip in pool.clips], axis=0)

    def spans(self, video: Features, spans: np.ndarray) -> np.ndarray:
        step = np.arange(len(video.steps))
        shares = (np.minimum(spans[:, 1:], step + 1) - np.maximum(spans[:, :1], step)).clip(0)
        centred = shares @ video.steps.streams[STREAM] / shares.sum(axis=1, keepdims=True) - self._centre
        return centred / np.linalg.norm(centred, axis=1, keepdims=True)

    def clip(self, clip: Features) -> np.ndarray:
        return self.spans(clip, np.array([[0, len(clip.steps)]]))[0]

    def labelled(self, label: LabelState) -> tuple[np.ndarray, np.ndarray]:
        watched = [(example, span) for example in label.examples for span in example.watched]
        rows = [self.clip(example.features.between(*span)) for example, span in watched]
        return np.array(rows), np.array([span not in example.negatives for example, span in watched], float)


def strategy(trial: Trial) -> Strategy:
    embedding = Embedding(trial.pool)
    clips = np.array([embedding.clip(clip) for clip in trial.pool.clips])

    def pick(round_: Round) -> list[Pick]:
        unlabelled = np.flatnonzero(round_.labels[0].unlabelled)
        chosen = UncertaintySampling(random_state=0).query(
            *embedding.labelled(round_.labels[0]),
            clf=SklearnClassifier(regression(), classes=[0, 1], random_state=0),
            candidates=clips[unlabelled],
            batch_size=min(round_.depth, len(unlabelled)),
        )
        return [Pick(int(clip), "") for clip in unlabelled[chosen]]

    return pick


def train(pool: Pool, label: LabelState) -> Judge:
    embedding, lengths = Embedding(pool), usual_length(label.examples)
    of_clips = regression().fit(*embedding.labelled(label))
    taught = [
        (example, windows) for example in label.examples for windows in training_windows(example, lengths)
    ]
    of_spans = regression().fit(
        np.concatenate([embedding.spans(example.features, windows.spans) for example, windows in taught]),
        np.concatenate([np.arange(len(windows.spans)) < windows.actions for _, windows in taught]),
    )

    def detect(video: Features) -> list[Found]:
        spans = candidate_spans(len(video.steps))
        logits = embedding.spans(video, spans) @ of_spans.coef_[0] + of_spans.intercept_[0]
        scores = 1 / (1 + np.exp(-logits)) - length_costs(spans, len(video.steps), lengths)
        return [Found(Volume(*span), score) for span, score in zip(*best_spans(video, scores), strict=True)]

    return Judge(detect, lambda video: float(embedding.clip(video) @ of_clips.coef_[0]))


PEER = Method(strategy, train)
