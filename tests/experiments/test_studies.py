import re

import pytest

import nbsim

FLAGS = {"tumkur": ["--no-bench"]}


@pytest.mark.parametrize(
    ("name", "figures", "finding"),
    [
        ("gerasymchuk", 2, r"holds +All 79 totals are within 5%"),
        ("septien", 1, r"Kyber512 \(round 2\) \(unexplained\) +\+555"),
        ("tumkur", 1, r"Diffie-Hellman +CE0 +cortex-m4 .* no figure"),
        ("coverage_levels", 2, r"dense city, ML-KEM-768 \+ ML-DSA-44 +4 .*%"),
        ("remedies", 1, r"resumption +-[5-9]\d% +-[5-9]\d%"),
    ],
)
def test_the_quick_form_prints_and_draws(experiment, tmp_path, name, figures, finding):
    status, output = experiment(name, *FLAGS.get(name, []))
    assert status == 0, output
    assert re.search(finding, output)
    assert all(words in output for words in ("Inputs", "redict", "Sizes: recorded."))
    assert len(list((tmp_path / "results" / name).glob("*.png"))) == figures


@pytest.mark.parametrize(
    ("name", "column", "row", "claim"),
    [
        ("gerasymchuk", "high", {"side": "server", "key_exchange": "RSA"}, "All 79 totals"),
        ("septien", "mqtt_bytes_mean", {"kem": "LightSaber"}, "LightSaber adds"),
        ("tumkur", "mean_ms", {"operation": "sign"}, "A SPHINCS+ signature"),
    ],
)
def test_a_missed_tolerance_gives_status_1(experiment, misprint, name, column, row, claim):
    misprint(column, 1.07, **row)
    status, output = experiment(name, *FLAGS.get(name, []))
    (missed,) = re.findall(r"MISSED +(.*)", output)
    assert status == 1
    assert missed.startswith(claim)


def test_advice_that_is_not_the_drafts_gives_status_1(experiment, monkeypatch):
    advise = nbsim.advise

    def for_the_server(scenario, objective, jobs):
        return advise(scenario, objective="server-cpu", jobs=jobs)

    monkeypatch.setattr(nbsim, "advise", for_the_server)
    status, output = experiment("gerasymchuk")
    assert status == 1
    assert re.findall(r"MISSED +Constrained (\w+)", output) == ["client", "both"]


def test_live_timings_stand_beside_the_published_ones(experiment, liboqs, tmp_path):
    status, output = experiment("tumkur", "--out", tmp_path / "own")
    assert status == 0
    assert re.search(r"Kyber1024 +generate +0.760 +[\d.]+ +[\d.]+", output)
    assert (tmp_path / "own" / "tumkur.png").exists()


@pytest.mark.parametrize(
    ("finished", "mean_s", "shown"),
    [
        (1000, 2.5, "2.50"),
        (999, 2.5, "2.50 (1% fail)"),
        (1, 2.5, "2.50 (99% fail)"),
        (0, None, "- (100% fail)"),
    ],
)
def test_a_mean_never_hides_failures(common, finished, mean_s, shown):
    point = {"started": 1000, "finished": finished, "handshake_s": {"mean": mean_s}}
    assert common.measured(point) == shown


def test_the_model_of_septiens_pi_has_the_published_figures(common):
    kems = {
        "Kyber512 (round 2)": "Kyber512-round2",
        "NTRULPr653": "ntrulpr653",
        "FrodoKEM-640": "FrodoKEM-640-AES",
    }
    processor = {"processor": str(common.DATA / "septien_pi.yaml")}
    for row in filter(lambda row: row["total_ms"], common.published("septien_kems")):
        handshake = {"mode": "psk", "key_exchange": kems.get(row["kem"], row["kem"])}
        scenario = {"handshake": handshake, "devices": processor, "server": processor}
        computing = nbsim.sizes({"sizes": "recorded", **scenario})[0]["computing"]
        time_ms = 1000 * (computing["client_cpu_s"] + computing["server_cpu_s"])
        # The thesis's totals exceed the sums of their operations by up to 3.4 %.
        assert time_ms == pytest.approx(float(row["total_ms"]), rel=0.035)
        assert computing["ram_bytes"] == int(row["ram_bytes"])


def test_an_assumption_that_matters_is_marked(experiment):
    status, output = experiment("assumptions")
    assert status == 0, output
    assert re.search(r"find the cell +! \+\d\d%", output) and re.search(r"No cap +\+0%", output)
