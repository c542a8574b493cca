"""The package among signals, threads, forks and limits. Most of these need a process of their own."""

import os
import pty
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import joblib
import pytest

import howard
from models import assert_holds, optimum, random_arrays, run, script

EITHER_JVM = pytest.mark.parametrize("separate", ["0", "1"])


def environment(**more):
    return os.environ | more


def test_nothing_is_printed_and_the_process_stays_as_it_was(tmp_path):
    body = """
        import locale, signal
        def state():
            return locale.setlocale(locale.LC_ALL), signal.getsignal(signal.SIGINT), os.listdir()
        before = state()
        best = howard.solve(howard.Mdp.from_arrays(**dict(zip("RQ", random_arrays(0, 300, 20)))), discount=0.9)
        assert state() == before
        best.mdp.write("m.parquet")
        howard.Mdp.read("m.parquet")
    """
    assert run(body, cwd=tmp_path, env=environment(LANG="C.UTF-8")) == ""


@EITHER_JVM
@pytest.mark.parametrize("work", ["endless(mdp)", "howard.simulate(mdp, criterion='average', runs=10**9)"])
def test_ctrl_c_ends_the_work_and_nothing_else(work, separate):
    body = f"""
        import signal, threading
        mdp = swing()
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {work}
        except KeyboardInterrupt:
            print(howard.solve(mdp, discount=0.5).value.round(4))
    """
    assert run(body, env=environment(HOWARD_SEPARATE_JVM=separate)) == "[1.3333 0.6667]\n"


def test_a_terminal_shows_progress_and_sigterm_ends_the_process():
    screen, terminal = pty.openpty()
    with subprocess.Popen(script("endless(swing())"), stderr=terminal, env=environment(TERM="xterm")) as python:
        shown = b""
        while b"round" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 1000)
        python.terminate()
    assert b"howard: solve" in shown and python.returncode == -signal.SIGTERM


def test_threads_solve_side_by_side():
    def solve(seed):
        R, Q = random_arrays(seed, 3 + 5 * (seed % 30), 20)
        assert_holds(howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=0.9), optimum(R, Q, 0.9))

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(solve, range(60)))


def test_java_is_at_rest_when_python_exits_and_still_serves_its_last_handlers():
    body = """
        import atexit, threading
        threading.Thread(target=endless, args=(swing(),), daemon=True).start()
        time.sleep(0.5)
        print(howard.solve(machine(), discount=0.9).policy["worn"])
        atexit._run_exitfuncs()
        def is_at_rest():
            before = time.process_time()
            time.sleep(0.3)
            return time.process_time() - before < 0.01
        print(any(is_at_rest() for _ in range(60)), howard.solve(machine(), discount=0.9).policy["worn"])
    """
    assert run(body) == "fix\nTrue fix\n"


@EITHER_JVM
def test_one_thread_does_not_wait_for_another(separate):
    body = """
        import threading
        threading.Thread(target=endless, args=(swing(),), daemon=True).start()
        time.sleep(0.5)
        print(howard.solve(machine(), discount=0.9).policy["worn"])
    """
    assert run(body, env=environment(HOWARD_SEPARATE_JVM=separate)) == "fix\n"


@EITHER_JVM
def test_children_use_what_their_parent_made_before_it_forked(separate):
    body = """
        import multiprocessing, threading
        R, Q = random_arrays(0, 200, 20)
        mdp = howard.Mdp.from_arrays(R=R, Q=Q)
        best = howard.solve(mdp, discount=0.9)
        threading.Thread(target=endless, args=(swing(),), daemon=True).start()

        def solve(discount):
            assert best.long_run().sum() > 0.999 and best.start.value
            assert_holds(howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=discount), optimum(R, Q, discount))
            return howard.solve(mdp, discount=discount, warm_start=best)

        with multiprocessing.get_context("fork").Pool(2) as pool:
            for discount, found in zip([0.5, 0.6, 0.7], pool.map(solve, [0.5, 0.6, 0.7])):
                assert_holds(found, optimum(R, Q, discount))
        if (child := os.fork()) == 0:
            solve(0.5)
            sys.exit(7)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), solve(0.8).status)
    """
    assert run(body, env=environment(HOWARD_SEPARATE_JVM=separate)) == "7 optimal\n"


def test_children_end_though_the_jvm_was_busy_when_they_were_forked():
    """A collection stops all threads, and in a child it never ends."""
    body = """
        import threading
        R, Q = random_arrays(0, 60, 20)
        def churn():
            while True:
                howard.Mdp.from_arrays(R=R, Q=Q)
        threading.Thread(target=churn, daemon=True).start()
        for _ in range(40):
            machine()
            if (child := os.fork()) == 0:
                sys.exit()
            os.waitpid(child, 0)
    """
    assert run(body, env=environment(HOWARD_JAVA_OPTS="-Xmn2m")) == ""


def test_joblib():
    R, Q = random_arrays(0)
    mdp = howard.Mdp.from_arrays(R=R, Q=Q)
    found = joblib.Parallel(2)(joblib.delayed(howard.solve)(mdp, discount=discount) for discount in (0.5, 0.9))
    assert_holds(found[0], optimum(R, Q, 0.5))
    assert_holds(found[1], optimum(R, Q, 0.9))


@EITHER_JVM
def test_dropped_models_make_room_and_kept_ones_end_in_a_memory_error(separate):
    body = """
        rng = np.random.default_rng(0)
        R, Q = rng.random((100, 5)), rng.dirichlet(np.ones(100), (100, 5))
        best = None
        for _ in range(300):  # Each takes 0.6 MB.
            best = howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=0.9, warm_start=best)
        kept = []
        try:
            while True:
                kept.append(howard.Mdp.from_arrays(R=R, Q=Q))
        except MemoryError:
            assert len(kept) < 100
        kept.clear()
        print(howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=0.9).status)
    """
    assert run(body, env=environment(HOWARD_JAVA_OPTS="-Xmx48m", HOWARD_SEPARATE_JVM=separate)) == "optimal\n"


def test_the_memory_of_dropped_models_is_used_again():
    """Together they take 1.8 GB, and the heap would be free to grow by that."""
    body = """
        import resource
        from scipy import sparse
        rng, pairs = np.random.default_rng(0), np.arange(500_000)
        next_states = rng.integers(0, pairs.size // 5, 20 * pairs.size, np.int32)
        Q = sparse.csr_array((np.full(next_states.size, 0.05), next_states, 20 * np.arange(pairs.size + 1)))
        for _ in range(14):
            howard.solve(howard.Mdp.from_pairs(pairs // 5, pairs % 5, rng.random(pairs.size), Q), discount=0.5)
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)
    """
    assert int(run(body)) < 1400


@pytest.mark.parametrize(("gigabytes", "outcome"), [(0.6, "MemoryError"), (4, "optimal")])
def test_a_limit_on_the_address_space(gigabytes, outcome):
    body = f"""
        import resource
        resource.setrlimit(resource.RLIMIT_AS, ({int(gigabytes * 2**30)},) * 2)
        try:
            print(howard.solve(machine(), discount=0.9).status)
        except MemoryError:
            print("MemoryError")
    """
    assert run(body, env=environment(OPENBLAS_NUM_THREADS="1")) == outcome + "\n"


@pytest.mark.parametrize(("options", "failure"), [("-Xmx1k", "MemoryError"), ("-XX:+NoSuchThing", "RuntimeError")])
def test_a_jvm_that_cannot_start_is_an_exception(options, failure):
    body = f"""
        try:
            machine()
        except {failure} as failure:
            print("HOWARD_JAVA_OPTS" in str(failure))
    """
    assert run(body, env=environment(HOWARD_JAVA_OPTS=options)) == "True\n"


def test_faulthandler_and_deep_recursion_crash_nothing():
    body = """
        import faulthandler, json
        mdp = machine()
        faulthandler.enable()
        for seed in range(3000):
            howard.solve(mdp, discount=0.9)
        howard.simulate(mdp, discount=0.9, runs=200_000)
        try:
            json.loads("[" * 10**6)
        except RecursionError:
            print("refused")
    """
    assert run(body) == "refused\n"


def test_a_name_that_is_not_ascii_in_the_c_locale(tmp_path):
    body = """
        machine().write("\\xe9.csv")
        print(ascii(os.listdir()))
    """
    assert run(body, cwd=tmp_path, env=environment(LC_ALL="C")) == "['\\xe9.csv']\n"


def test_the_command_needs_no_java_of_the_machines(tmp_path):
    command = [Path(sys.executable).with_name("howard"), "solve", "example:jacks-car-rental", "--state", "(0,0)"]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=True,
        env=environment(HOWARD_CACHE=str(tmp_path), JAVA_HOME="/none"),
    )
    assert "421.414" in done.stdout and not done.stderr
