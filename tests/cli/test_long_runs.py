"""`predict` as a process of its own: stopped and resumed, in several processes, and on a real cluster."""

import json
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import psutil
import pytest

import nsqa

ROWS = 2600
NSQA = [sys.executable, "-m", "nsqa"]


def wait_for(condition, process=None):
    give_up = time.monotonic() + 900  # only so that a fault does not hang the suite
    while not condition():
        assert not process or process.poll() is None, "it ended too soon"
        assert time.monotonic() < give_up
        time.sleep(0.01)


def chunks_done(folder):
    file = folder / "out.csv.partial"
    return file.read_bytes().count(b"\n") - 1 if file.exists() else 0


@pytest.fixture(scope="module")
def kept():
    return {}


@pytest.fixture
def job(tiny_model, tmp_path, monkeypatch, nsqa_command, kept):
    """The arguments of a run, and the rows that it gives unbroken."""
    monkeypatch.chdir(tmp_path)
    rows = (f"{n} owls often eat mice.\t{n % 700} owls eat fish.\n" for n in range(ROWS))
    (tmp_path / "in.tsv").write_text("premise\thypothesis\n" + "".join(rows))
    arguments = ["predict", "in.tsv", "--model", str(tiny_model), "--kb", "none", "--format", "csv"]
    if not kept:
        kept["rows"] = nsqa_command(*arguments)[1]
        assert [row.partition(",")[0] for row in kept["rows"].splitlines()[1:]] == [
            str(n + 1) for n in range(ROWS)
        ]
    return [*arguments, "-o", "out.csv"], kept["rows"]


@pytest.fixture
def start():
    """Starts a process, which does not outlive the test."""
    with ExitStack() as stack:

        def started(*command, **options):
            options = {"stderr": subprocess.PIPE, "text": True} | options
            process = stack.enter_context(psutil.Popen(command, **options))
            stack.callback(lambda: process.poll() is None and process.kill())
            return process

        yield started


def test_a_run_that_is_killed_interrupted_and_out_of_room_ends_with_the_same_rows(
    job, start, tmp_path, nsqa_command
):
    arguments, unbroken = job
    (tmp_path / "out.csv").write_text("old")
    for number, code in ((signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)):
        before, process = chunks_done(tmp_path), start(*NSQA, *arguments, "--resume")
        wait_for(lambda: chunks_done(tmp_path) > before, process)  # noqa: B023
        process.send_signal(number)
        assert "Traceback" not in process.communicate()[1]
        assert process.returncode == code
    room = (tmp_path / "out.csv.partial").stat().st_size + 100
    full = start(
        *NSQA,
        *arguments,
        "--resume",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert re.search("cannot write out.csv.partial: .* --resume", full.communicate()[1])
    assert (full.returncode, (tmp_path / "out.csv").read_text()) == (2, "old")

    assert "another input, model" in nsqa_command(*arguments, "--resume", "--aggregator", "neural")[2]
    code, _, messages = nsqa_command(*arguments, "--resume")
    assert code == 0, messages
    assert (tmp_path / "out.csv").read_text() == unbroken
    assert sorted(file.name for file in tmp_path.iterdir()) == ["in.tsv", "out.csv"]


def test_a_closed_pipe_ends_the_run_quietly(job, start):
    process = start(*NSQA, *job[0][:-2], stdout=subprocess.PIPE)
    assert process.stdout.readline().startswith("id,label")
    process.stdout.close()
    assert not re.search("Error|Traceback|nsqa:", process.stderr.read())
    assert process.wait() != 0


def test_workers_end_with_their_parent_and_give_the_same_rows(job, start, tmp_path, nsqa_command):
    arguments, unbroken = job
    process = start(*NSQA, *arguments, "--workers", "2", stderr=subprocess.DEVNULL)
    wait_for(lambda: chunks_done(tmp_path) > 3, process)
    children = process.children()
    process.kill()
    assert len(children) >= 2
    for child in children:
        with suppress(psutil.NoSuchProcess):
            wait_for(lambda: child.status() == psutil.STATUS_ZOMBIE)  # noqa: B023
    code, _, messages = nsqa_command(*arguments, "--resume")
    assert code == 0, messages
    assert (tmp_path / "out.csv").read_text() == unbroken


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_a_cluster_loses_no_row_when_a_worker_is_killed(job, start, tmp_path, nsqa_command, tiny_project):
    from distributed import Client

    arguments, unbroken = job
    port, dask = str(free_port()), [sys.executable, "-m", "dask"]
    address, quiet = f"tcp://127.0.0.1:{port}", {"stderr": subprocess.DEVNULL, "cwd": tiny_project}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    scheduler = start(*dask, "scheduler", "--port", port, *local, **quiet)
    worker = [*dask, "worker", address, "--nthreads", "1", "--no-nanny", *local]
    with Client(address, timeout=120, set_as_default=False) as client:
        doomed = start(*worker, **quiet)
        client.wait_for_workers(1)
        [first] = client.nthreads()
        survivor = start(*worker, **quiet)
        client.wait_for_workers(2)
        process = start(*NSQA, *arguments, "--scheduler", address)
        wait_for(lambda: chunks_done(tmp_path) > 0, process)
        doomed.suspend()  # the run cannot end while this one holds a chunk
        wait_for(lambda: client.processing()[first], process)
        doomed.kill()
    assert (process.wait(), (tmp_path / "out.csv").read_text()) == (0, unbroken)

    scoring = ["evaluate", tiny_project / "dev.tsv", "--json", *arguments[2:6]]
    assert nsqa_command(*scoring, "--scheduler", address)[1] == nsqa_command(*scoring)[1] != ""

    (tmp_path / "notes.txt").write_text("Plants absorb water and release oxygen.\n")
    built = nsqa_command("kb", "build", "notes.txt", "-o", "kb", "--json", "--scheduler", address)[1]
    assert json.loads(built)["facts"] == 2
    assert nsqa.KnowledgeBase.open("kb").search("oxygen")[0].fact.text == "Plants release oxygen"

    process = start(*NSQA, *arguments, "--scheduler", address)
    wait_for(lambda: chunks_done(tmp_path) > 0, process)
    survivor.suspend()
    scheduler.kill()
    assert f"the connection to the Dask scheduler at {address} was lost" in process.communicate()[1]
    assert process.returncode == 2


def test_a_hypothesis_too_long_for_the_model_is_named_by_its_line_or_skipped(
    tiny_model, nsqa_command, monkeypatch
):
    monkeypatch.setattr("nsqa.models.entailment.pair_inputs.MAX_RELATIVE_TOKENS", 64)
    rows = f"premise,hypothesis\nowls eat,owls drink\nowls eat,{'bees ' * 100}\nowls eat,cats eat\n"
    arguments = "predict", "-", "--model", tiny_model, "--kb", "none"
    code, printed, messages = nsqa_command(*arguments, stdin=rows.encode())
    assert (code, printed) == (2, "")
    assert re.search("standard input, line 3: .* Shorten it", messages)
    code, printed, messages = nsqa_command(*arguments, "--skip-bad", stdin=rows.encode())
    assert (code, [json.loads(line)["id"] for line in printed.splitlines()]) == (0, ["1", "3"])
    assert re.search("Skipped standard input, line 3.*Skipped 1 more", messages, re.DOTALL)


def test_a_worker_refuses_a_model_that_is_not_the_clients(tiny_model, tmp_path):
    from nsqa.reasoning.batch_runner import Setup, _solve_elsewhere

    copy = shutil.copytree(tiny_model, tmp_path / "copy")
    expected = Setup(str(tiny_model), "none").fingerprint()
    assert Setup(str(copy), "none").fingerprint() == expected
    shutil.copy(copy / "expert.safetensors", copy / "neural.safetensors")
    with pytest.raises(nsqa.NsqaError, match=r"on a worker: .* is not the same"):
        _solve_elsewhere(Setup(str(copy), "none"), expected, [])


def test_a_base_with_the_same_words_in_another_order_is_another_base(tiny_model, tmp_path):
    from nsqa.reasoning.batch_runner import Setup

    found = []
    for fact in ("cats\tchase\tdogs", "dogs\tchase\tcats"):
        (tmp_path / "facts.tsv").write_text(f"cats\tfear\tdogs\n{fact}\n")
        nsqa.KnowledgeBase.build(tmp_path / "facts.tsv", tmp_path / "kb")
        found.append(Setup(str(tiny_model), str(tmp_path / "kb")).fingerprint())
    copy = shutil.copytree(tmp_path / "kb", tmp_path / "copy")
    assert found[0] != found[1] == Setup(str(tiny_model), str(copy)).fingerprint()


def test_workers_build_and_use_a_base_as_one_process_does(tiny_model, tmp_path, nsqa_command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("Owls eat mice and drink water.\n")
    (tmp_path / "dev.tsv").write_text("owls often eat mice.\towls eat mice.\tentails\n")
    built = nsqa_command("kb", "build", "notes.txt", "-o", "kb", "--json", "--workers", "2")[1]
    assert json.loads(built)["facts"] == 2
    scoring = "evaluate", "dev.tsv", "--json", "--model", tiny_model, "--kb", "kb"
    assert nsqa_command(*scoring, "--workers", "2")[1] == nsqa_command(*scoring)[1] != ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--resume"], "Add -o OUT"),
        (["--workers", "2", "--aggregator", "nsnte"], "nsqa: unknown aggregator"),
        (["--workers", "2", "--scheduler", "tcp://127.0.0.1:1"], "Leave one out"),
        (["--scheduler", "smoke://127.0.0.1:1"], "no Dask scheduler answers at"),
    ],
)
def test_options_that_cannot_work_are_refused(nsqa_command, options, message):
    code, _, messages = nsqa_command("predict", "-", "--kb", "none", *options, stdin=b"a b\tc d\n")
    assert (code, message in messages) == (2, True)


def test_a_warm_run_imports_neither_torch_nor_transformers(job):
    script = "import atexit, sys, nsqa.cli; atexit.register(lambda: print(*sys.modules)); nsqa.cli.main()"

    def imported(*arguments):
        run = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, check=True)
        return set(run.stdout.decode().splitlines()[-1].split()) & {
            "torch",
            "transformers",
            "spacy",
            "onnxruntime",
        }

    assert imported("entail", "Owls eat.", "Owls drink.", *job[0][2:6]) == {"spacy", "onnxruntime"}
    assert imported("--help") == set()
