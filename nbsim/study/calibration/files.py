"""The commented model files that a calibration writes."""

import json
import os.path
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from nbsim.config.models import is_path
from nbsim.core.errors import InputError, Place
from nbsim.study.calibration.bench import DRAWS, cell_of, nested, scaled
from nbsim.study.calibration.calibration import Calibration
from nbsim.study.calibration.doubt import UNSEEN
from nbsim.study.folder import replacing

_FIRST_LINE = "# Written by nbsim calibrate."
_CAVEAT = "The values reproduce the measurements, and need not be the real ones."


def check_file(path: Path, overwrite: bool) -> None:
    if path.suffix.casefold() not in (".yaml", ".yml"):
        raise InputError("name a file that ends in .yaml.", ["--out"], Place(path))
    if path.exists() and not path.read_bytes().startswith(_FIRST_LINE.encode()):
        raise InputError("nbsim calibrate did not write this. Name a new file.", place=Place(path))
    if path.exists() and not overwrite:
        raise InputError("an earlier fit; --overwrite replaces it.", place=Place(path))


def write_files(fit: Calibration, out: Path, summary: str, overwrite: bool) -> list[Path]:
    """The cell, and beside it a file for each module whose draw was fitted."""
    modules = {
        out.with_name(f"{out.stem}-{Path(name).stem}.yaml"): (name, factors)
        for name, factors in fit.modules.items()
    }
    texts = {path: _module_text(fit, path, *module) for path, module in modules.items()}
    # With one module, a scenario that names none gets the fitted one.
    more = {"defaults.devices.model": next(iter(modules)).name} if len(modules) == 1 else {}
    texts = {out: cell_text(fit, out, summary, more)} | texts
    for path in texts:
        check_file(path, overwrite)
    out.parent.mkdir(parents=True, exist_ok=True)
    for path, text in reversed(texts.items()):
        with replacing(path) as file:
            file.write(text)
    return [*texts]


def cell_text(fit: Calibration, out: Path, summary: str, more: Mapping[str, Any]) -> str:
    base = _base(cell_of(fit.plans[0]).model, out)
    keys = {"based_on": base, "description": "Fitted to measurements", **fit.known, **fit.keys}
    comments = dict.fromkeys(fit.known, "given, and not fitted")
    comments |= dict.fromkeys(fit.keys, "follows from the rows and the other settings")
    comments |= {each.key: each.in_words() for each in fit.findings if each.verdict != UNSEEN}
    comments["fitted_to"] = "least and most; a run far outside them says so"
    comments["fitted_to.other_fits"] = "about as good; they give such a run its range"
    keys |= {**more, "fitted_to": fit.fitted_to.model_dump(mode="json")}
    return _text(summary, keys, comments)


def _module_text(fit: Calibration, path: Path, name: str, factors: dict[str, float]) -> str:
    model = next(plan.groups[0].model for plan in fit.plans if plan.groups[0].devices.model == name)
    power = scaled(model, factors).model_dump(mode="json")["power"]
    keys = {"based_on": _base(name, path), "description": "Its draw is fitted to measurements"}
    keys |= {f"power.{draw}": power[draw] for draw in DRAWS}
    words = {each.key: each.in_words() for each in fit.findings}
    comments = {f"power.{d}": f"times {factors[d]:g}, {words[f'{name}:{d}']}" for d in DRAWS}
    return _text("", keys, comments)


def _base(model: str, path: Path) -> str:
    if not is_path(model):
        return model
    if Path(model).resolve() == path.resolve():
        raise InputError("the fit is based on this file. Name another.", place=Place(path))
    return os.path.relpath(Path(model).resolve(), path.resolve().parent)


def _text(summary: str, keys: dict[str, Any], comments: dict[str, str]) -> str:
    def lines(values: dict[str, Any], section: str) -> Iterator[str]:
        for name, value in values.items():
            key, start = section + name, f"{'  ' * section.count('.')}{name}:"
            is_list = isinstance(value, list) and any(isinstance(each, dict) for each in value)
            line = start if is_list or isinstance(value, dict) else f"{start} {_flow(value)}"
            yield f"{line:<32} # {comments[key]}" if key in comments else line
            if isinstance(value, dict):
                yield from lines(value, f"{key}.")
            for each in value if is_list else ():
                yield f"{'  ' * section.count('.')}  - {_flow(each)}"

    heading = textwrap.wrap(
        f"{_FIRST_LINE} {_CAVEAT} {summary}".replace(" %", "%"), 100, subsequent_indent="# "
    )
    return "\n".join([*heading, *lines(nested(keys), ""), ""])


def _flow(value: Any) -> str:
    """JSON is YAML. A plain word needs no quotes."""
    return re.sub(r'(?<!\\)"(?!null"|Null"|NULL")([A-Za-z][\w.-]*)"', r"\1", json.dumps(value))
