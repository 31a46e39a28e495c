"""The lab's server. The address says all, so it keeps nothing but a few finished runs.

A page that has moved on hangs up. The next report of progress then fails, which ends its run.
"""

import json
from collections import deque
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl

import yaml

from nbsim.core.errors import NbsimError
from nbsim.report.lab.controls import CONTENT, chosen_values, controls, scenario_yaml
from nbsim.report.lab.view import View, hand_in, render
from nbsim.report.page import render_template
from nbsim.scenario.scenario import load_scenario
from nbsim.study.explain.trial import Trial, Watcher, try_out

HOST = "127.0.0.1"

_RECENT: deque[tuple[str, Trial]] = deque(maxlen=4)


def views_of(query: str, watcher: Watcher = lambda ended, time_s: None) -> list[View]:
    """The pinned choice, if there is one, and the present one."""
    views, pinned = [], _parsed(query).get("pin")
    for choice in map(_parsed, [query] if pinned is None else [pinned, query]):
        values = chosen_values(choice)
        text = scenario_yaml(values)
        # Of the very text that is handed in, so that `nbsim run` gives the same.
        scenario = load_scenario(yaml.safe_load(text))
        trial = dict(_RECENT.copy()).get(text) or try_out(scenario, watcher)
        _RECENT.append((text, trial))
        allowed = ("slowest", *(str(each.device) for each in trial.run.connections))
        device = choice["device"] if choice.get("device") in allowed else "median"
        views.append(View(text, trial, trial.explained(device)))
    return views


def _parsed(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


class Handler(BaseHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal stays quiet."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        # Another site could point a name of its own at this machine.
        if self.headers.get("Host", "").partition(":")[0] not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open the lab at {HOST}")
        elif path == "/":
            page = render_template("lab/page.html", **CONTENT | {"controls": controls()})
            self._answer("text/html; charset=utf-8", page.encode())
        elif path == "/result":
            self._stream_result(query)
        elif path == "/nbsim-lab.zip":
            try:
                self._answer("application/zip", hand_in(views_of(query)))
            except NbsimError as error:
                self.send_error(HTTPStatus.BAD_REQUEST, explain=str(error))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _stream_result(self, query: str) -> None:
        self._answer("text/event-stream")
        try:
            self._tell("used", list(chosen_values(_parsed(query))))
            views = views_of(query, lambda *progress: self._tell("progress", progress))
            self._tell("result", render("result.html", views))
        except NbsimError as error:
            self._tell("problem", str(error))

    def _tell(self, event: str, value: object) -> None:
        self.wfile.write(f"event: {event}\ndata: {json.dumps(value)}\n\n".encode())

    def _answer(self, content_type: str, body: bytes = b"") -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
