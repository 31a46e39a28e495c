"""The measurements' plans, simulated with any values of the settings. Nothing is done twice."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from nbsim.radio.tuning import Amount, Choice, Keys, Signal
from nbsim.simulation.plan import Plan
from nbsim.study.calibration.bench import (
    DRAWS,
    LARGE_BYTES,
    modem_of,
    scaled,
    typical,
    with_cell,
    with_devices,
)

Values = dict[str, Any]
"""By the key of each setting. A module's draw is a factor, under `MODULE:draw`."""

_DRAW_SPREADS = {"sending": 0.15, "receiving_mw": 0.15, "waiting_mw": 0.5}  # assumptions
_SEARCHED_BYTES = 25_000  # for one connection of each case. Beyond it, a case gets fewer.
_CONNECTION_BYTES = 1000  # what a connection costs to simulate, beside its payload


class Cases:
    def __init__(self, plans: Sequence[Plan], known: Collection[str], modules: Iterable[str]):
        """The `known` keys of the cell stay as they are. The draw of the `modules` is fitted."""
        self.plans, self._known = plans, known
        self._tuning = plans[0].network.tuning([*map(_signal, plans)])
        draws = [
            Amount(f"{module}:{draw}", 1.0, spread, bounds=(0.05, 50), step=0.01)
            for module in modules
            for draw, spread in _DRAW_SPREADS.items()
        ]
        self.choices = [each for each in self._tuning.choices if each.key not in known]
        self.amounts = [each for each in self._tuning.amounts if each.key not in known] + draws
        self.settings: list[Choice | Amount] = [*self.choices, *self.amounts]
        self.usual = {
            it.key: it.usual for it in self._tuning.choices + self._tuning.amounts + draws
        }
        self._figures: dict[Any, dict[str, float]] = {}
        self._networks: dict[Any, Any] = {}

    def keys(self, values: Values) -> Keys:
        keys = self._tuning.keys({key: value for key, value in values.items() if ":" not in key})
        return {key: value for key, value in keys.items() if key not in self._known}

    def on_cell(self, plan: Plan, keys: Keys) -> Plan:
        if (items := tuple(keys.items())) not in self._networks:
            self._networks[items] = with_cell(self.plans[0], keys).network
        return replace(plan, network=self._networks[items])

    def simulate(self, values: Values, cases: Iterable[int], effort: int = 1) -> dict[int, Values]:
        """Each case's figures, from `effort` times the usual number of connections."""
        keys, found = self.keys(values), {}
        for case in cases:
            plan = self.on_cell(self.plans[case], keys)
            [group], modem = plan.groups, modem_of(plan)
            own = {key: keys[key] for key in keys if self._tuning.bears_on(key, modem.coverage)}
            draws = {draw: values.get(f"{group.devices.model}:{draw}", 1) for draw in DRAWS}
            identity = case, effort, modem, *own.items(), *draws.values()
            if identity not in self._figures:
                plan = replace(plan, groups=(replace(group, model=scaled(group.model, draws)),))
                signal = {"coverage": modem.coverage, "coupling_loss_db": modem.coupling_loss_db}
                plan = self.on_cell(with_devices(plan, rsrp_dbm=None, **signal), own)
                size_bytes = sum(step.size_bytes for step in group.exchange.steps)
                is_cheap = len(self.plans) * (size_bytes + _CONNECTION_BYTES) < _SEARCHED_BYTES
                connections = 5 if is_cheap else 3 if size_bytes < LARGE_BYTES else 1
                self._figures[identity] = typical(plan, effort * connections, 100 * case + effort)
            found[case] = self._figures[identity]
        return found


def _signal(plan: Plan) -> Signal:
    devices = plan.groups[0].devices
    if devices.rsrp_dbm is None:
        return Signal(devices.coverage, devices.coupling_loss_db, is_rsrp=False)
    return Signal(devices.coverage, modem_of(plan).coupling_loss_db, is_rsrp=True)
