import os

import pytest
import torch

from nsqa.errors import InputError
from nsqa.training.config import Stage
from nsqa.training.loop import optimise

TARGETS = torch.arange(10.0)


def run(checkpoint, *, die_at=None, dev_scores=None, scale=1.0):
    """Fit one number to TARGETS in 120 steps. Gives it, its value at each check, and the steps taken."""
    weight, checked, steps = torch.zeros(1, requires_grad=True), [], []

    def loss(batch):
        steps.append(batch)
        if len(steps) == die_at:
            raise KeyboardInterrupt
        return scale * (weight - TARGETS[batch]).square().mean()

    def dev_score():
        checked.append(weight.item())
        return dev_scores[len(checked) - 1] if dev_scores else 0.0

    optimise(
        "Test",
        {"weight": weight},
        Stage(epochs=12, learning_rate=0.2, checks=3),
        batches=lambda rng: [[index] for index in rng.sample(range(10), 10)],
        loss=loss,
        dev_score=dev_score,
        seed=0,
        checkpoint=checkpoint,
    )
    return weight.item(), checked, len(steps)


def test_a_stopped_run_ends_where_an_unbroken_one_does(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "state", die_at=70)
    resumed, _, steps = run(tmp_path / "state")
    assert steps == 120 - 50
    assert resumed == run(None)[0] == pytest.approx(4.5, abs=1)


@pytest.mark.parametrize("share", [0, 0.1, 0.99])
def test_a_damaged_checkpoint_is_announced_and_its_work_done_again(tmp_path, caplog, share):
    whole = run(tmp_path / "state")
    os.truncate(tmp_path / "state", int(share * (tmp_path / "state").stat().st_size))
    assert run(tmp_path / "state") == whole
    assert "state is damaged" in caplog.text


def test_the_best_check_is_kept(tmp_path):
    weight, checked, _ = run(tmp_path / "state", dev_scores=[0.1, 0.9, 0.5])
    assert weight == checked[1] != checked[2]
    assert run(tmp_path / "state") == (weight, [], 0)


def test_divergence_stops_the_run():
    with pytest.raises(InputError, match="diverged"):
        run(None, scale=float("nan"))
