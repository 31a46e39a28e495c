"""A user's scheduler: one class in a Python file, whose text travels with each job."""

import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.util import decode_source
from itertools import islice
from pathlib import Path
from types import ModuleType

from nbsim.core.errors import InputError, Place, suggest
from nbsim.radio.cellular.policies import SHIPPED_SCHEDULERS, Scheduler, WaitingDevice
from nbsim.radio.cellular.settings import is_script

_KEYS = ("cell.scheduler",)
_MODULE = "nbsim_user_scheduler"
_MAX_FILE_BYTES = 1 << 20
_MOST_RETURNED = 1000


@dataclass(frozen=True, slots=True)
class SchedulerChoice:
    name: str
    source: str | None = None
    """The text of the user's file. None for a shipped policy."""


def choose_scheduler(name: str) -> SchedulerChoice:
    """A user's file is only read here."""
    if not is_script(name):
        shipped = name.casefold().replace("-", "_")
        if shipped not in SHIPPED_SCHEDULERS:
            hint = suggest(name, SHIPPED_SCHEDULERS)
            raise InputError(f"{name} is neither a shipped policy nor a .py file. {hint}", _KEYS)
        return SchedulerChoice(shipped)
    path = Path(name)
    try:
        if path.stat().st_size > _MAX_FILE_BYTES:
            raise InputError(f"{path} is larger than the limit of 1 MiB.", _KEYS)
        return SchedulerChoice(path.name, decode_source(path.read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.", _KEYS) from None
    except (SyntaxError, UnicodeDecodeError):
        raise InputError(f"{path} is not Python source in UTF-8.", _KEYS) from None


def try_scheduler(name: str) -> None:
    """Runs a user's file, so that a fault in it shows before any job starts."""
    scheduler_factory(choose_scheduler(name))()


def scheduler_factory(choice: SchedulerChoice) -> Callable[[], Scheduler]:
    if choice.source is None:
        return SHIPPED_SCHEDULERS[choice.name]
    module = ModuleType(_MODULE)
    sys.modules[_MODULE] = module  # dataclasses look their module up there
    try:
        exec(compile(choice.source, choice.name, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise _users_fault(choice, error) from None
    classes = [
        each
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Scheduler) and each.__module__ == _MODULE
    ]
    if len(classes) != 1:
        problem = f"{choice.name} must define one subclass of nbsim.Scheduler, not {len(classes)}."
        raise InputError(problem, _KEYS)
    if classes[0].order is Scheduler.order:
        problem = f"{classes[0].__name__} in {choice.name} has no method order(waiting, now_ms)."
        raise InputError(problem, _KEYS)
    return lambda: _Guarded(choice, classes[0])


class _Guarded(Scheduler):
    """Whatever the user's class returns, each waiting device is tried once."""

    def __init__(self, choice: SchedulerChoice, kind: type[Scheduler]) -> None:
        self._choice = choice
        try:
            self._policy = kind()
        except (Exception, SystemExit) as error:
            raise _users_fault(choice, error) from None

    def order(self, waiting: list[WaitingDevice], now_ms: int) -> Iterable[WaitingDevice]:
        try:
            returned: object = self._policy.order(list(waiting), now_ms)
            # Cut short, since it may never end.
            chosen = [*islice(returned, _MOST_RETURNED)] if isinstance(returned, Iterable) else None
            ordered = dict.fromkeys([*(chosen or ()), *waiting])
        except (Exception, SystemExit) as error:
            raise _users_fault(self._choice, error) from None
        if chosen is None or len(ordered) > len(waiting):
            problem = "order() must return devices from the list that it was given."
            raise InputError(problem, _KEYS, Place(self._choice.name))
        return ordered


def _users_fault(choice: SchedulerChoice, error: BaseException) -> InputError:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == choice.name]
    line, said = lines[-1] if lines else None, str(error)
    if isinstance(error, SyntaxError) and error.filename == choice.name:
        line, said = error.lineno, error.msg
    return InputError(f"{type(error).__name__}: {said}", _KEYS, Place(choice.name, line))
