import json
import os
import socket
import subprocess
import sys
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import nbsim
from nbsim.config.models import shipped_models
from nbsim.study import workers
from nbsim.study.cluster import cluster_executor
from tests.study.scenarios import LONG, SMALL, saved, start, stored_runs, wait_until


def test_one_worker_two_and_an_executor_agree():
    alone = nbsim.run(SMALL, jobs=1)
    with ThreadPoolExecutor(3) as executor:
        for other in (nbsim.run(SMALL, jobs=2), nbsim.run(SMALL, executor=executor)):
            assert other.points == alone.points
            assert list(other.rows()) == list(alone.rows())


def test_every_shipped_cell_travels_to_workers_and_reruns_from_its_manifest(tmp_path):
    scenario = {
        "sizes": "recorded",
        "runs": 2,
        "handshake": {"protocol": "none"},
        "application": {"protocol": "udp", "request_bytes": 8, "response_bytes": 4},
        "report": {"figures": []},
        "sweep": {"cell.model": list(shipped_models("cells"))},
    }
    alone = list(nbsim.run(scenario, jobs=1, out=tmp_path / "out", notify=print).rows())
    assert list(nbsim.run(scenario, jobs=2, notify=print).rows()) == alone
    assert list(nbsim.run(tmp_path / "out/manifest.json", jobs=2, notify=print).rows()) == alone


def test_fresh_workers_as_on_windows_and_macos_need_no_guard_and_agree(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import json, multiprocessing, os, nbsim\n"
        "multiprocessing.set_start_method('spawn')\n"
        "del os.fork\n"
        f"print(json.dumps(nbsim.run({SMALL}, jobs=2).points))"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert json.loads(ran.stdout) == nbsim.run(SMALL, jobs=1).points


@pytest.mark.parametrize(("devices", "pools"), [(3, 0), (201, 1)])
def test_fresh_workers_are_started_only_for_work_that_is_worth_it(monkeypatch, devices, pools):
    started = []
    monkeypatch.setattr(workers, "_forks", lambda: False)
    monkeypatch.setattr(workers, "_default_workers", lambda: 2)
    monkeypatch.setattr(workers, "_WORKER_START_S", 1000)
    monkeypatch.setattr(workers, "_local_pool", lambda n: started.append(n) or ThreadPoolExecutor())
    scenario = SMALL | {"runs": 1, "sweep": {"devices.count": devices}, "link": {}}
    assert [each["started"] for each in nbsim.run(scenario).points] == [devices] * 2
    assert len(started) == pools


def test_only_a_few_jobs_are_submitted_ahead():
    class Counting(Executor):
        submitted = 0

        def submit(self, function, job):
            self.submitted += 1
            future = Future()
            future.set_result(function(job))
            return future

    executor, ahead = Counting(), []
    nbsim.run(
        SMALL, executor=executor, jobs=1, progress=lambda n, _: ahead.append(executor.submitted - n)
    )
    assert executor.submitted == 12
    assert max(ahead) < 4


def test_a_worker_that_dies_is_reported(monkeypatch):
    monkeypatch.setattr(workers, "simulate", lambda *_: os._exit(1))
    with pytest.raises(nbsim.NbsimError, match="workers stopped"):
        nbsim.run(SMALL, jobs=2)


def test_a_worker_with_another_engine_refuses(monkeypatch):
    monkeypatch.setattr(workers, "engine_version", lambda: "9.0")
    with pytest.raises(nbsim.NbsimError, match=r"a worker runs nbsim 9\.0"):
        nbsim.run(SMALL, jobs=2)


def test_a_cluster_that_loses_a_worker_gives_the_same_results(tmp_path):
    distributed = pytest.importorskip("distributed")
    out = tmp_path / "out"
    with ExitStack() as stack:
        loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        cluster = stack.enter_context(
            distributed.LocalCluster(n_workers=0, protocol="tcp://", **loopback)
        )

        def started(process):
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        def worker():
            command = [sys.executable, "-m", "distributed.cli.dask_worker"]
            command += [cluster.scheduler_address, "--no-nanny", "--nthreads=1", "--no-dashboard"]
            command += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0"]
            command += [f"--local-directory={tmp_path}"]
            return started(subprocess.Popen(command, stderr=subprocess.DEVNULL))

        doomed, _ = worker(), worker()
        wait_until(lambda: len(cluster.scheduler.workers) == 2)
        flags = ["--cluster", cluster.scheduler_address, "--out", out, "--json"]
        run = started(start("run", saved(tmp_path, LONG), *flags))
        wait_until(lambda: stored_runs(out) >= 3 or run.poll() is not None)
        doomed.kill()
        assert stored_runs(out) < 120
        printed, said = run.communicate(timeout=120)
    assert (run.returncode, said) == (0, "")
    assert json.loads(printed)["points"] == nbsim.run(LONG, jobs=1).points


def test_a_cluster_that_loses_all_its_workers_is_noticed(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("nbsim.study.cluster._WATCH_EVERY_S", 0.05)
    loopback, said = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}, []
    with (
        distributed.LocalCluster(
            n_workers=1, processes=False, protocol="tcp://", **loopback
        ) as ours,
        cluster_executor(ours.scheduler_address, said.append),
    ):
        ours.scale(0)
        wait_until(lambda: said)
    assert len(said) == 1
    assert "has no workers" in said[0]


def test_a_cluster_that_does_not_answer_is_reported_and_nothing_is_written(
    cli, tmp_path, monkeypatch
):
    pytest.importorskip("distributed")
    monkeypatch.setattr("nbsim.study.cluster._CONNECT_TIMEOUT_S", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        ran = cli("run", saved(tmp_path), "--cluster", address, "--out", "out")
    assert ran.exit_code == 1
    assert f"no Dask scheduler answered at {address}" in ran.stderr
    assert not (tmp_path / "out").exists()


def test_a_wrong_address_is_bad_input(cli, tmp_path):
    pytest.importorskip("distributed")
    ran = cli("run", saved(tmp_path), "--cluster", "127.0.0.1:port")
    assert (ran.exit_code, "is not an address" in ran.stderr) == (2, True)


def test_without_dask_the_extra_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("run", saved(tmp_path), "--cluster", "unused")
    assert ran.exit_code == 2
    assert "nbsim[cluster]" in ran.stderr
