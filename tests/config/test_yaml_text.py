import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.config import yaml_text
from nbsim.config.yaml_text import merged, number_in, parse_yaml, read_yaml
from nbsim.core.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "file.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_yaml(path)

    return read


def test_scalars_stay_text_and_know_their_line(read):
    values = read("a: 010\nb:\n  - off\n  - '1:30'\nc: ~\nd: 'null'\n")
    assert values == {"a": "010", "b": ["off", "1:30"], "c": None, "d": "null"}
    assert [item.place.line for item in values["b"]] == [3, 4]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(read, encoding, newline):
    text = ("\ufeff" if "16" in encoding else "") + "name: Zürich\nruns: 2\n"
    values = read(text.replace("\n", newline).encode(encoding))
    assert values == {"name": "Zürich", "runs": "2"}
    assert values["runs"].place.line == 2


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "{}", "---\n...\n---\n"])
def test_an_empty_file_has_no_keys(read, text):
    assert read(text) == {}


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later(read):
    values = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}")
    assert values["c"] == {"x": "3", "y": "1", "z": "2"}


def test_a_reader_cannot_spoil_the_next_ones_values(read):
    read("a: {b: [1]}")["a"]["b"].clear()
    assert read("a: {b: [1]}") == {"a": {"b": ["1"]}}
    assert read("a: 2") == {"a": "2"}


@pytest.mark.parametrize("loader", [yaml.SafeLoader, yaml_text._LOADER])
@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a:\n\tb: 1", 2, "Indent with spaces"),
        ("a: 1\nb: 2\na: 3", 3, "first set on line 1"),
        ("a: [1, 2\nb: 3\n\n", 1, "[ is not closed"),
        ("a: {x: 1\nb: 3\n\n", 1, "{ is not closed"),
        ('a: 1\nb: "x\nc: 3\n', 2, "quote is not closed"),
        ("a: x: y", 1, "colon is out of place"),
        ("a: 1\nb 2\nc: 3", 2, "expected `key: value`"),
        ("a:\n    b: 1\n  c: 2", 3, "not lined up"),
        ('a: "C:\\data"', 1, "backslash"),
        ("a: 1\n---\nb: 2", 2, "second document"),
        ("a: *.example.com", 1, "quotes"),
        ("a: *b", 1, "marked &b"),
        ("a: &a [*a]", 1, "marked &a"),
        ("a: !include b.yaml", 1, "tags"),
        ("[a]: 1", 1, "a key must be a name"),
        ('a: "\\0"', 1, "NUL"),
        ("a:\n\xa0\xa0b: 1", 2, "no-break space"),
        ("- a", 1, "key: value"),
    ],
)
def test_broken_yaml_is_explained(read, monkeypatch, loader, text, line, words):
    monkeypatch.setattr(yaml_text, "_LOADER", loader)
    with pytest.raises(InputError) as caught:
        read(text)
    assert caught.value.place.line == line
    assert words in caught.value.problem


def chained(levels, template):
    lines = (f"a{n + 1}: &a{n + 1} " + template.replace("X", f"*a{n}") for n in range(levels))
    return "a0: &a0 x\n" + "\n".join(lines)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("#" * (1 << 20) + "\n", "1 MiB"),
        ("a: " + "[" * 100_000, "20 levels"),
        (chained(500, "[[[X]]]"), "20 levels"),
        (chained(9, "[X, X, X, X, X, X, X, X, X]"), "200,000 values"),
        ("a:\xa01\nb: 2", "no-break space"),
        ("name: Zürich".encode("cp1252"), "UTF-8"),
        (b"\xd4\xc3\xb2\xa1\x02\x00", "UTF-8"),
    ],
    ids=["size", "nesting", "nesting by aliases", "aliases", "pasted", "cp1252", "binary"],
)
def test_limits_and_other_bytes_are_refused(read, content, words):
    with pytest.raises(InputError, match=words):
        read(content)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1:-[]{},&*!|>'\"#?<\n \t\\%\udc80", max_size=20))
def test_any_text_is_read_or_refused(text):
    try:
        assert isinstance(parse_yaml(text, "--set"), dict | list | str | None)
    except InputError as error:
        assert str(error).startswith("--set: ")


@pytest.mark.parametrize(
    ("text", "number"),
    [("010", 10), ("1e3", 1000), ("1E-3", 0.001), (".5", 0.5), ("+1_000", 1000), ("\u22124", -4)],
)
def test_numbers(text, number):
    assert number_in(text) == number


@pytest.mark.parametrize("text", ["1:30", "nan", "inf", "1e999", "0x10", "1,5", "", "9" * 5000])
def test_what_is_no_number(text):
    assert number_in(text) is None


def test_merging_goes_section_by_section():
    base = {"a": {"x": 1, "y": [1]}, "b": {"x": 1}, "c": 1}
    result = merged(base, {"a": {"y": [2]}, "b": None, "c": None})
    assert result == {"a": {"x": 1, "y": [2]}, "b": {"x": 1}, "c": None}
    assert base["a"]["y"] == [1]
