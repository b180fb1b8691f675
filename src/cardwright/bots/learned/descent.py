"""Learning from self-play: proximal policy optimisation (PPO), with the gradient of `network.py` by hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from cardwright.bots.learned.policy import POOLS, WIDTH, Floats, Weights, pooling
from cardwright.bots.learned.selfplay import Moment, returns

Wholes: TypeAlias = np.typing.NDArray[np.intp]

BATCH = 256  # moments for each step
MOVE_HORIZON = (
    0.04  # the share of a game that follows a move and judges it (generalised advantage estimation)
)
VALUE_HORIZON = 0.4  # the same for a position
VALUE_WEIGHT = 2.0
CLIP = 0.2
EPOCHS = 2
LAYER_RATE = 0.5  # of the embeddings' rate
FORGETTING = 0.01
DAMPING = 1e-4


@dataclass(frozen=True)
class Pace:
    rate: float
    curiosity: float  # the reward for keeping moves open: the weight of the policy's entropy


class Batch:
    def __init__(self, moments: list[Moment], tokens: int, players: int) -> None:
        choices = [moment for moment in moments if moment.actions]
        self.size = len(moments)
        self.pooling = pooling(players)
        self.parts = _bags(b"".join([moment.position for moment in moments]), tokens)
        self.actions = _bags(b"".join([moment.offer for moment in choices]), tokens)
        self.parts_back, self.actions_back = self.parts.T, self.actions.T
        self.choosers = np.flatnonzero([moment.actions for moment in moments])
        self.chances = np.array([moment.chance for moment in choices], np.float32)
        self.lengths = _whole([len(moment.cells) for moment in choices])
        self.starts = _starts(self.lengths)
        self.chosen = self.starts + _whole([moment.chosen for moment in choices])
        # For each move, the row of its action and of the part that it aims at.
        cells = _whole(chain.from_iterable([moment.cells for moment in choices]))
        action, part = np.divmod(cells, players + 1)
        self.move_actions = action + self.each_move(_starts(_whole([moment.actions for moment in choices])))
        self.move_parts = part + self.each_move(self.choosers * (players + 1))

    def each_move(self, of_choices: Any) -> Any:
        return np.repeat(of_choices, self.lengths)


class Forward:
    """The network's layers for one batch."""

    def __init__(self, weights: Weights, embeddings: Floats, batch: Batch) -> None:
        self.weights, self.embeddings, self.batch = weights, embeddings, batch
        self.parts = np.maximum(batch.parts @ embeddings, 0).reshape(batch.size, -1, WIDTH)
        self.pools = (batch.pooling @ self.parts).reshape(batch.size, -1)
        self.hidden = np.maximum(self.pools @ weights["judge"], 0)
        self.outlooks: Floats = expit(self.hidden @ weights["outlook"])

    def log_chances(self) -> Floats:
        """Of every move."""
        weights, batch = self.weights, self.batch
        aims = (self.parts.reshape(-1, WIDTH) @ weights["aim"]).reshape(self.parts.shape)
        self.aims = np.tanh(aims + (self.pools @ weights["context"])[:, None]).reshape(-1, WIDTH)
        self.actions = np.tanh(batch.actions @ self.embeddings)
        logits: Floats = np.einsum(
            "mw,mw->m", self.actions.take(batch.move_actions, 0), self.aims.take(batch.move_parts, 0)
        )
        logits -= batch.each_move(np.maximum.reduceat(logits, batch.starts))
        logits -= batch.each_move(np.log(np.add.reduceat(np.exp(logits), batch.starts)))
        return logits

    def gradients(self, by_logit: Floats, by_outlook: Floats) -> Weights:
        """From those of the moves' and the outlooks' logits. Under "traits" are the tokens' own."""
        weights, batch = self.weights, self.batch
        ends = np.searchsorted(batch.move_actions, np.arange(len(self.actions) + 1))
        links = csr_array((by_logit, batch.move_parts, ends), (len(self.actions), len(self.aims)))
        by_action = (links @ self.aims) * (1 - self.actions**2)
        by_aim = (links.T @ self.actions) * (1 - self.aims**2)
        by_context = np.ones(self.parts.shape[1], np.float32) @ by_aim.reshape(self.parts.shape)
        by_hidden = (by_outlook @ weights["outlook"].T) * (self.hidden > 0)
        by_pool = by_context @ weights["context"].T + by_hidden @ weights["judge"].T
        by_part = (batch.pooling.T @ by_pool.reshape(-1, POOLS, WIDTH)).reshape(-1, WIDTH)
        parts = self.parts.reshape(-1, WIDTH)
        by_part = (by_part + by_aim @ weights["aim"].T) * (parts > 0)
        return {
            "traits": batch.parts_back @ by_part + batch.actions_back @ by_action,
            "aim": parts.T @ by_aim,
            "context": self.pools.T @ by_context,
            "judge": self.pools.T @ by_hidden,
            "outlook": self.hidden.T @ by_outlook,
        }


def towards_better_moves(batch: Batch, log_chances: Floats, advantages: Floats, curiosity: float) -> Floats:
    """The gradient, by each move's logit, of PPO's clipped objective plus the entropy."""
    chances = np.exp(log_chances)
    ratios = chances[batch.chosen] / batch.chances
    gone_far_enough = np.where(advantages > 0, ratios > 1 + CLIP, ratios < 1 - CLIP)
    pulls: Floats = np.where(gone_far_enough, 0, advantages * np.minimum(ratios, 2))
    entropies: Floats = -np.add.reduceat(chances * log_chances, batch.starts)
    gradient: Floats = -chances * (batch.each_move(pulls + curiosity * entropies) + curiosity * log_chances)
    gradient[batch.chosen] += pulls
    return gradient


def learn(
    weights: Weights,
    squares: Weights,
    traits_of_tokens: csr_array,
    moments: list[Moment],
    players: int,
    pace: Pace,
    luck: np.random.Generator,
) -> None:
    """Changes the weights, and `squares`: RMSProp's running mean of each row's squared gradient."""
    tokens, tokens_of_traits = traits_of_tokens.shape[0], traits_of_tokens.T
    length = len(moments) / sum(moment.is_last for moment in moments)
    move_trust, value_trust = (1 - 1 / (1 + share * length) for share in (MOVE_HORIZON, VALUE_HORIZON))
    hands = np.array_split(luck.permutation(len(moments)), -(-len(moments) // BATCH))
    batches = [Batch([moments[place] for place in hand.tolist()], tokens, players) for hand in hands]
    guesses = np.empty((len(moments), 2), np.float32)
    embeddings = traits_of_tokens @ weights["traits"]
    for hand, batch in zip(hands, batches, strict=True):
        guesses[hand] = Forward(weights, embeddings, batch).outlooks
    payoffs, wins = guesses.T.tolist()
    targets = np.array(
        [returns(moments, payoffs, False, value_trust), returns(moments, wins, True, value_trust)], np.float32
    ).T
    advantages = np.array(returns(moments, payoffs, False, move_trust), np.float32) - guesses[:, 0]
    advantages /= advantages.std() + 1e-3

    for hand, batch in list(zip(hands, batches, strict=True)) * EPOCHS:
        forward = Forward(weights, traits_of_tokens @ weights["traits"], batch)
        by_logit = towards_better_moves(
            batch, forward.log_chances(), advantages[hand[batch.choosers]], pace.curiosity
        )
        gradients = forward.gradients(by_logit, VALUE_WEIGHT * (targets[hand] - forward.outlooks))
        gradients["traits"] = tokens_of_traits @ gradients["traits"]
        for name, gradient in gradients.items():
            gradient /= BATCH
            square = np.einsum("rw,rw->r", gradient, gradient) / gradient.shape[1]
            squares[name] += FORGETTING * (square - squares[name])
            rate = pace.rate * (1 if name == "traits" else LAYER_RATE)
            weights[name] += (
                gradient * (rate / (np.sqrt(np.maximum(squares[name], square / 10)) + DAMPING))[:, None]
            )


def _whole(numbers: Iterable[int]) -> Wholes:
    return np.fromiter(numbers, np.intp)


def _starts(lengths: Wholes) -> Wholes:
    return np.cumsum(lengths) - lengths


def _bags(packed: bytes, tokens: int) -> csr_array:
    """A row for each bag, which counts its tokens."""
    numbers = np.frombuffer(packed, "<i4")
    ends = np.flatnonzero(numbers < 0).astype(np.int32)
    edges = np.append(np.int32(0), ends - np.arange(len(ends), dtype=np.int32))
    return csr_array((np.ones(edges[-1], np.float32), numbers[numbers >= 0], edges), (len(ends), tokens))
