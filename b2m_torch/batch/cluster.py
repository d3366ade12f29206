"""Runs jobs on a Dask cluster: first each episode's video, in parallel, and then its title."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from functools import partial
from threading import Lock
from typing import Any, NamedTuple

from b2m_torch.batch.jobs import Job, attempt, videos_to_watch, watch_episode
from b2m_torch.batch.summary import Outcome
from b2m_torch.errors import UnavailableError

try:
    import distributed
    from distributed.utils import silence_logging_cmgr
except ImportError as error:
    raise UnavailableError(
        "--scheduler needs Dask: pip install distributed, or leave --scheduler out"
    ) from error

GPU = "GPU"
"""The resource that a worker with a GPU declares."""

_POLL_SECONDS = 0.1

# A worker's threads share its models, which are not made for that.
_ONE_AT_A_TIME = Lock()

logger = logging.getLogger(__name__)


class _Step(NamedTuple):
    job: Job
    work: Callable[[Job], Any]


def run_on_cluster(jobs: Sequence[Job], address: str, wait: float) -> Iterator[Outcome]:
    """Yield each job's outcome as it comes. What a dead worker was doing goes to another."""
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(
            f"no Dask scheduler answers at {address}: start one, or check the address"
        ) from error
    try:
        workers = _Workers(client, wait)
        workers.choose({job.settings.device for job in jobs})
        yield from _Dispatcher(client, workers, jobs).run()
    finally:
        with silence_logging_cmgr(logging.CRITICAL):  # A lost scheduler would log a traceback.
            client.close()


class _Workers:
    """Those of a cluster's workers that suit the device, as they come and go."""

    def __init__(self, client: distributed.Client, wait: float) -> None:
        self.resources: dict[str, int] = {}
        self._client = client
        self._wait = wait

    def choose(self, devices: set[str]) -> None:
        """With "auto", use the workers that have a GPU if any has."""
        self.count()
        with_gpu = any(declared.get(GPU) for declared in self._declared())
        if not with_gpu and any(device.startswith("cuda") for device in devices):
            raise UnavailableError(
                f"no worker declares a GPU: start workers with --resources {GPU}=1, "
                "or use --device cpu"
            )
        self.resources = {GPU: 1} if with_gpu and devices != {"cpu"} else {}

    def count(self) -> int:
        """How many there are, once there is one."""
        deadline = time.monotonic() + self._wait
        kind = "worker with a GPU" if self.resources else "worker"
        if not self._present():
            logger.info("Waiting up to %g s for a %s", self._wait, kind)
        while not (present := self._present()):
            if time.monotonic() >= deadline:
                raise UnavailableError(
                    f"the cluster has had no {kind} for {self._wait:g} s: "
                    "start one, or raise --wait"
                )
            time.sleep(_POLL_SECONDS)
        return present

    def _present(self) -> int:
        return sum(
            all(each.get(name, 0) >= 1 for name in self.resources) for each in self._declared()
        )

    def _declared(self) -> list[dict[str, float]]:
        if self._client.status != "running":
            raise UnavailableError("the scheduler has gone: start it, and run the batch again")
        workers = self._client.scheduler_info(n_workers=-1)["workers"]
        return [worker["resources"] for worker in workers.values()]


class _Dispatcher:
    """Hands out no more steps than there are workers.

    When a worker dies, Dask blames all that it had queued there, so a title that kills workers
    would otherwise take good ones with it.
    """

    def __init__(self, client: distributed.Client, workers: _Workers, jobs: Sequence[Job]) -> None:
        self._client = client
        self._workers = workers
        self._ready = deque(_Step(job, videos_to_watch) for job in jobs)
        self._running: dict[distributed.Future[Any], _Step] = {}
        self._unwatched = {job.name: 0 for job in jobs}  # A title leaves once it has an outcome.

    def run(self) -> Iterator[Outcome]:
        while self._unwatched:
            try:
                self._submit(self._workers.count())
            except (UnavailableError, OSError) as error:
                yield from (Outcome.of_error(name, error) for name in self._unwatched)
                return
            time.sleep(_POLL_SECONDS)
            for future in [future for future in self._running if future.done()]:
                step = self._running.pop(future)
                if step.job.name in self._unwatched and (outcome := self._advance(step, future)):
                    del self._unwatched[step.job.name]
                    yield outcome

    def _submit(self, limit: int) -> None:
        while self._ready and len(self._running) < limit:
            step = self._ready.popleft()
            if step.job.name in self._unwatched:
                task = partial(_perform, step)
                future = self._client.submit(task, pure=False, resources=self._workers.resources)
                self._running[future] = step

    def _advance(self, step: _Step, future: "distributed.Future[Any]") -> Outcome | None:
        """Queue what follows a finished step, or return the title's outcome if nothing does."""
        job = step.job
        try:
            result = future.result()
        except (distributed.KilledWorker, CancelledError):
            problem = "its workers or the scheduler died: see their logs, and check their memory"
            return Outcome.of_error(job.name, UnavailableError(problem))
        except Exception as error:
            return Outcome.of_error(job.name, error)
        if isinstance(result, Outcome):
            return result
        if step.work is videos_to_watch:
            self._unwatched[job.name] = len(result)
            self._ready.extendleft(_Step(job, partial(watch_episode, views=v)) for v in result)
        else:
            self._unwatched[job.name] -= 1
        if not self._unwatched[job.name]:
            self._ready.appendleft(_Step(job, attempt))
        return None


def _perform(step: _Step) -> Any:
    with _ONE_AT_A_TIME:
        return step.work(step.job)
