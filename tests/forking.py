"""Children that are forked from a warm process, and so need import nothing."""

import os
import pickle
import sys
import traceback

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it forks")


def fork(job):
    """The child's id, and a pipe from it. `job` gets the other end."""
    ours, theirs = os.pipe()
    if child := os.fork():
        os.close(theirs)
        return child, open(ours, "rb", buffering=0)
    try:
        job(open(theirs, "wb", buffering=0))  # noqa: SIM115
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def in_child(job, **limits):
    """What a job returns, under limits such as FSIZE=1000. It must not raise, or die."""
    import resource

    def limited(pipe):
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
        try:
            outcome = job(), ""
        except BaseException:
            outcome = None, traceback.format_exc()
        pipe.write(pickle.dumps(outcome))

    child, pipe = fork(limited)
    with pipe:
        answer = pipe.read()
    assert not (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])), f"died: {status}"
    result, fault = pickle.loads(answer)
    assert not fault, fault
    return result
