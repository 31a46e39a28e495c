import json

import pytest
from cryptography import x509

import nbsim
from tests.study.scenarios import contents, saved

ECDSA = {"sizes": "recorded", "handshake": {"key_exchange": "X25519", "signature": "ECDSA-P256"}}


def test_sizes_are_those_that_a_run_uses(cli, tmp_path):
    path = saved(tmp_path, ECDSA)
    (sized,) = json.loads(cli("sizes", path, "--json").stdout)["points"]
    (ran,) = nbsim.run(path).points
    assert [sized] == nbsim.sizes(path)
    assert all(sized[key] == ran[key] for key in ("parameters", "flights_bytes", "sizes_source"))
    assert "handshake_s" not in sized


def test_sizes_lists_each_handshake_once_with_its_messages(cli):
    printed = cli("sizes", "quickstart", "--sizes", "recorded").stdout
    assert printed.count("ClientHello") == 4
    assert "Sizes: recorded" in printed
    assert max(map(len, printed.splitlines())) <= 80


def test_sizes_sets_two_cases_side_by_side(cli, tmp_path):
    cases = {
        "old": {"handshake.protocol": "tls1.2"},
        "new": {"handshake.hello_retry_from": "P-256"},
    }
    path = saved(tmp_path, ECDSA | {"cases": cases})
    rows = [line.split() for line in cli("sizes", path).stdout.splitlines()]
    old, new = (sum(point["flights_bytes"]) for point in nbsim.sizes(path))
    assert ["flight", "message", "old", "new", "change"] in rows
    assert ["ServerHelloDone", "4", "-", "-4"] in rows
    assert ["HelloRetryRequest", "-", "88", "+88"] in rows
    assert ["server", "-", "99", "+99"] in rows
    assert ["Finished", "16", "36", "+20"] in rows
    assert ["total", f"{old:,}", f"{new:,}", f"{new - old:+,}"] in rows


def test_sizes_lists_extensions_when_asked(cli, tmp_path):
    path = saved(tmp_path, ECDSA)
    assert "key_share" not in cli("sizes", path).stdout
    assert "- key_share" in cli("sizes", path, "--extensions").stdout
    (point,) = json.loads(cli("sizes", path, "--json").stdout)["points"]
    (hello,) = point["flights"][0]["messages"]
    assert {"name": "key_share", "size_bytes": 42} in hello["extensions"]
    assert hello["size_bytes"] == 79 + sum(each["size_bytes"] for each in hello["extensions"])


def test_sizes_writes_a_chain_that_a_scenario_can_use(cli, tmp_path):
    assert cli("sizes", saved(tmp_path, ECDSA), "--out", "pem").exit_code == 0
    leaf, intermediate = x509.load_pem_x509_certificates(contents(tmp_path / "pem")["chain.pem"])
    root = x509.load_pem_x509_certificate(contents(tmp_path / "pem")["root.pem"])
    assert (leaf.issuer, intermediate.issuer) == (intermediate.subject, root.subject)
    own = {"sizes": "recorded", "handshake": {"key_exchange": "X25519", "chain": "pem/chain.pem"}}
    assert nbsim.sizes(own)[0]["certificate_bytes"] == nbsim.sizes(ECDSA)[0]["certificate_bytes"]


@pytest.mark.parametrize(("out", "name"), [("pem", "pem/chain.pem"), ("one.pem", "one.pem")])
def test_sizes_replaces_only_its_own_chains_and_only_when_told(cli, tmp_path, out, name):
    command, file = ("sizes", saved(tmp_path, ECDSA), "--out", out), tmp_path / name
    assert [cli(*command).exit_code for _ in range(2)] == [0, 0]
    first = file.read_text()
    other = (*command, "--set", "handshake.signature=Ed25519")
    assert (cli(*other).exit_code, file.read_text()) == (2, first)
    assert cli(*other, "--overwrite").exit_code == 0
    assert file.read_text() != first
    file.write_text("mine")
    assert (cli(*other, "--overwrite").exit_code, file.read_text()) == (2, "mine")


def test_sizes_names_several_chains_after_their_cases(cli, tmp_path):
    cli("sizes", "quickstart", "--sizes", "recorded", "--out", "pem")
    assert sorted(path.name for path in tmp_path.glob("pem/*chain.pem")) == [
        "1-classical-chain.pem",
        "2-ml-kem-falcon-chain.pem",
        "3-ml-kem-ml-dsa-chain.pem",
    ]


def test_init_writes_a_scenario_that_loads_and_replaces_nothing(cli, tmp_path):
    assert cli("init", "mine.yaml").exit_code == 0
    assert (tmp_path / "mine.yaml").read_text() == cli("init").stdout
    assert nbsim.load_scenario("mine.yaml").points()
    (tmp_path / "mine.yaml").write_text("runs: 2")
    assert cli("init", "mine.yaml").exit_code == 2
    assert (tmp_path / "mine.yaml").read_text() == "runs: 2"
    assert "handshake" in json.loads(cli("init", "--schema").stdout)["properties"]


def test_list_names_what_is_shipped(cli):
    printed = cli("list").stdout
    assert all(name in printed for name in ("quickstart", "lena-nb", "lwip", "ML-KEM-768"))
    listed = json.loads(cli("list", "algorithms", "--json").stdout)["algorithms"]
    assert {each["name"]: each["public_key_bytes"] for each in listed}["ML-KEM-768"] == 1184
    assert "Did you mean cells?" in cli("list", "cell").stderr


def test_doctor_says_the_same_in_words_and_as_json(cli):
    found = json.loads(cli("doctor", "--json").stdout)
    printed = " ".join(cli("doctor").stdout.split())
    assert found["summary"] in printed
    assert all(tool in printed for tool in found["tools"])
