"""The lab, as a marimo app. marimo reruns a cell whenever a value that it reads has changed."""

import marimo

app = marimo.App(width="medium", app_title="nbsim lab")

with app.setup:
    from html import escape

    import marimo as mo

    from nbsim.core.errors import InputError
    from nbsim.report.explain import lab


@app.cell
def controls() -> tuple[mo.ui.dictionary]:
    choices = mo.ui.dictionary(
        {
            "key_exchange": mo.ui.dropdown(
                lab.algorithm_names(are_signatures=False), "X25519", label="Key exchange"
            ),
            "signature": mo.ui.dropdown(
                lab.algorithm_names(are_signatures=True), "ECDSA-P256", label="Signature"
            ),
            "coverage": mo.ui.dropdown(["CE0", "CE1", "CE2"], "CE0", label="Coverage"),
            "count": mo.ui.slider(1, 40, debounce=True, show_value=True, label="Devices"),
            "mss": mo.ui.dropdown([128, 256, 536, 1024, 1400], 536, label="Segment size (bytes)"),
        }
    )
    mo.output.append(mo.md("# A TLS 1.3 handshake on an NB-IoT cell"))
    mo.output.append(mo.hstack(list(choices.values()), justify="start", wrap=True, gap=1.5))
    return (choices,)


@app.cell
def results(choices: mo.ui.dictionary) -> None:
    scenario = lab.scenario_yaml(**choices.value)  # type: ignore[arg-type]
    try:
        with mo.status.spinner("Simulating"):
            view = lab.view(scenario)
    except InputError as error:
        mo.output.append(mo.callout(mo.Html(escape(str(error))), kind="warn"))
    else:
        sentences = mo.vstack([mo.Html(f"<p>{escape(each)}</p>") for each in view.sentences])
        times = mo.image(view.times.png, alt=view.times.title)
        mo.output.append(mo.hstack([sentences, times], widths=[2, 3], gap=2))
        mo.output.append(mo.iframe(view.grid_html, height="600px"))
        mo.output.append(mo.image(view.ladder.png, alt=view.ladder.title, width=800))
    mo.output.append(mo.md("## This scenario\nSave it as `lab.yaml`, for `nbsim run lab.yaml`."))
    mo.output.append(mo.md(f"```yaml\n{scenario}```"))
