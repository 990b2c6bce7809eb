"""A child process that takes only spare CPU time, and a connection to it.

`multiprocessing.Process` would run the parent's main module again in the child, and start a third
process to track resources. A small Pi has the time and the memory for neither.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from multiprocessing import Pipe

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

__all__ = ["Connection", "connection_to_parent", "start_in_background"]


def start_in_background(
    command: Sequence[str], environment: Mapping[str, str]
) -> tuple[subprocess.Popen[bytes], Connection]:
    """The child is out of reach of Ctrl-C. It should end when its connection does."""
    ours, theirs = Pipe()
    with theirs:
        handle = theirs.fileno()
        command = [*command, str(handle)]
        if sys.platform == "win32":
            os.set_handle_inheritable(handle, True)
            child = subprocess.Popen(
                command,
                env=environment,
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]}),
                creationflags=subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP,
            )
        else:
            # It has no session of its own, because Linux shares the CPU evenly between sessions,
            # whatever their niceness.
            child = subprocess.Popen(command, env=environment, pass_fds=[handle], process_group=0)
            os.setpriority(os.PRIO_PROCESS, child.pid, 19)
    return child, ours


def connection_to_parent() -> Connection:
    """The child's end of the connection."""
    return Connection(int(sys.argv[-1]))
