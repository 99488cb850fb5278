"""Runs `nsqa` commands in forks of one process, so that the slow imports are paid for once.

Its standard input is a socket. A request starts a command and is answered by its process id, or names a
process id and is answered by how that process stopped or ended.
"""

import json
import os
import re
import resource
import runpy
import socket
import sys
import traceback


def signal_at(number, pattern):
    """Send that signal just before the first operation on a file whose "EVENT PATH" has the pattern."""
    wanted, pending = re.compile(pattern), [number]

    def hook(event, arguments):
        if pending and event in ("open", "os.rename") and wanted.search(f"{event} {arguments[0]}"):
            os.kill(os.getpid(), pending.pop())

    sys.addaudithook(hook)


def become(command, output):
    for stream in (1, 2):
        os.dup2(output, stream)
    os.chdir(command["folder"])
    os.environ["XDG_CACHE_HOME"] = command["cache"]
    if command["signal"]:
        signal_at(*command["signal"])
    if command["room"] is not None:  # Python ignores SIGXFSZ, so the write fails as on a full disk
        resource.setrlimit(resource.RLIMIT_FSIZE, (command["room"], command["room"]))
    sys.argv = ["nsqa", *command["arguments"]]
    code = 1
    try:
        runpy.run_module("nsqa", run_name="__main__")
    except SystemExit as stop:
        code = stop.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        os._exit(code)  # at a usual exit, libraries would wait for threads that the fork left behind


def serve(channel):
    while True:
        message, descriptors, *_ = socket.recv_fds(channel, 1 << 16, 1)
        if not message:
            return
        request = json.loads(message)
        if isinstance(request, int):
            answer = os.waitpid(request, os.WUNTRACED)[1]
        elif answer := os.fork():
            os.close(descriptors[0])
        else:
            become(request, descriptors[0])
        channel.send(json.dumps(answer).encode())


if __name__ == "__main__":
    import nsqa.cli
    import nsqa.models.entailment.export
    import nsqa.training.entailment.trainer

    nsqa.decompose("Owls eat mice.")
    serve(socket.socket(fileno=0))
