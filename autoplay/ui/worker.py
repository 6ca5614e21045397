"""One job on a live game, in a process of its own.

There play has the main thread, which signals and macOS need, and shares Python's lock with no request. The job comes
on standard input, and the end of that input stops it: so it stops with the button up even if the server is killed.
"""

import _thread
import contextlib
import os
import pickle
import signal
import sys
import threading
import time
from typing import BinaryIO

from autoplay.core import helpers
from autoplay.core.errors import AutoplayError
from autoplay.ui.faults import unexpected
from autoplay.ui.jobs import TO_END, Failed, Job, Looked
from autoplay.ui.relay import Relay, bare
from autoplay.wiring import jobs


def _orders() -> BinaryIO:
    """Off the standard input: on Windows, a thread that waits on that holds up imports and new processes."""
    stream = os.fdopen(os.dup(sys.stdin.fileno()), "rb")  # buffered, since a job with a picture comes in many reads
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    return stream


def _stop_at_the_end(orders: BinaryIO) -> None:
    orders.read()
    _thread.interrupt_main()
    time.sleep(TO_END)
    os._exit(1)  # it hangs, and there may be no server left to end it


def _do(job: Job, relay: Relay) -> None:
    match job.mode:
        case "play":
            jobs.play(job.target, job.options, job.profile, relay.hear)
        case "collect":
            jobs.collect(job.target, job.options, job.profile, relay.hear, job.dump)
        case "hint":
            jobs.hint(job.target, job.options, job.profile, relay.hear)
        case "look":
            frame, titles, found = jobs.look(job.target, relay.hear, job.profile)
            relay.send(Looked(frame, titles, bare(found), job.profile))


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
    orders = _orders()
    job = pickle.load(orders)
    relay = Relay(helpers.answers())
    with contextlib.suppress(KeyboardInterrupt):
        try:
            threading.Thread(target=_stop_at_the_end, args=(orders,), daemon=True).start()
            _do(job, relay)
        except AutoplayError as error:
            relay.send(Failed(str(error)))
        except Exception as error:
            tracebacks: list[str] = []
            relay.send(Failed(unexpected(error, tracebacks.append), *tracebacks))
        finally:
            signal.signal(signal.SIGINT, lambda *_: None)
    relay.close()
    os._exit(0)  # Python would first wait for any thread that is still reading


if __name__ == "__main__":
    main()
