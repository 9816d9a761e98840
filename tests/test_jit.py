"""The cache of compiled code never serves the wrong code."""

import subprocess
import sys

from parwis.jit import compiled

CALLER = """
import sys
from helper import offset
from parwis.jit import compiled

@compiled
def shifted(x):
    return offset(x)

values = [eval(text) for text in sys.argv[1:]]
print(*map(shifted, values), sum(shifted.stats.cache_hits.values()))
"""
HELPER = "from parwis.jit import compiled / @compiled / def offset(x): return x + {}"


def start(folder, *values):
    command = [sys.executable, "-B", "caller.py", *values]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)


def results_and_cache_hits(process):
    return process.communicate()[0].split()


def test_workers_share_a_cache_and_an_edited_helper_outdates_it(write, tmp_path):
    write(CALLER, "caller.py")
    write(HELPER.format(1), "helper.py")

    workers = [start(tmp_path, "1"), start(tmp_path, "0.5")]
    assert [results_and_cache_hits(worker) for worker in workers] == [["2", "0"], ["1.5", "0"]]
    assert results_and_cache_hits(start(tmp_path, "1", "0.5")) == ["2", "1.5", "2"]

    write(HELPER.format(2), "helper.py")
    assert results_and_cache_hits(start(tmp_path, "1")) == ["3", "0"]


def test_closures_keep_their_own_values():
    def adding(offset):
        return compiled(lambda x: x + offset)

    assert [adding(offset)(0) for offset in (1, 2)] == [1, 2]
