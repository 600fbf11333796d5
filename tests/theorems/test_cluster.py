import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from imsets.runtime.errors import InputError
from imsets.theorems import check, executors

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """A scheduler, and two worker processes that nothing restarts, all on loopback."""
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 60}
    options = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with ExitStack() as stack:
        scheduler = distributed.LocalCluster(n_workers=0, scheduler_kwargs=options, **local)
        address = stack.enter_context(scheduler).scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        command += ["--nthreads=1", f"--local-directory={tmp_path}"]
        workers = []
        for _ in range(2):
            workers.append(
                stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            )
            stack.callback(workers[-1].kill)
        scheduler.wait_for_workers(2, timeout=60)
        yield address, workers


@pytest.mark.skipif(os.name != "posix", reason="uses signals")
def test_a_cluster_that_loses_a_worker_counts_each_case_once(cluster, tmp_path, cli):
    address, workers = cluster
    pids = [worker.pid for worker in workers]

    def claim(graph):
        (tmp_path / f"ran-{os.getpid()}").touch()
        if os.getpid() == pids[0] and len(graph.edges()) >= 4:
            os.kill(pids[0], 9)
        return True

    result = check(claim, "chain-graphs", 4, scheduler=address, checkpoint=tmp_path / "state")
    assert result.cases == result.evaluated == 1 + 4 + 50 + 1688
    assert [worker.poll() for worker in workers] == [-9, None]
    assert {path.name for path in tmp_path.glob("ran-*")} == {f"ran-{pid}" for pid in pids}

    refuted = check(lambda graph: len(graph.edges()) < 4, "dags", 5, scheduler=address)
    assert refuted == check(lambda graph: len(graph.edges()) < 4, "dags", 5, workers=1)
    words = ["theorems", "kt-3.8", "kt-2.7", "--json"]
    assert cli(*words, "--scheduler", address).json == cli(*words).json


def test_an_address_with_no_scheduler_is_bad_input(monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler"):
            check(bool, "dags", 3, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def start(stack, folder, module, *words, imsets):
    """A Dask process on loopback, which may be unable to import imsets."""
    block = "" if imsets else "import sys; sys.modules['imsets'] = None; "
    command = [sys.executable, "-c", f"{block}from distributed.cli.{module} import main; main()"]
    command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    command += [f"--scheduler-file={folder / 'scheduler.json'}", *words]
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=folder))
    stack.callback(process.kill)


@pytest.mark.parametrize("on_worker", [True, False])
def test_only_workers_need_imsets(tmp_path, cli, on_worker):
    with ExitStack() as stack:
        start(stack, tmp_path, "dask_scheduler", "--port=0", imsets=False)
        options = ["--no-nanny", "--nthreads=1", f"--local-directory={tmp_path}"]
        start(stack, tmp_path, "dask_worker", *options, imsets=on_worker)
        with distributed.Client(scheduler_file=tmp_path / "scheduler.json", timeout=60) as client:
            client.wait_for_workers(1, timeout=60)
            address = client.scheduler.address
        run = cli("theorems", "kt-3.8", "--scheduler", address)
    if on_worker:
        assert (run.status, run.out) == (0, cli("theorems", "kt-3.8").out)
    else:
        assert run.status == 2 and "lacks a module" in run.err
