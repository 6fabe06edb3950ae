"""`--junit`, as a CI server reads it."""

from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from consumers import make_project
from support import vouch
from vouch.core.checks import Finding, Result, Status, Tier, Verdict
from vouch.present.junit import cases_of, document


def states(root):
    return {
        case.get("name"): next((child.tag for child in case), "passed")
        for case in root.iter("testcase")
    }


def test_only_what_blocks_fails_and_no_value_is_written():
    found = [Finding("check", "orders", "ann@example.com", "ann@example.com")]
    results = [
        Result(name, "orders", status, Tier.STOP, verdict, observed=2, examples=found)
        for name, status, verdict in [
            ("passes", Status.PASS, Verdict.PASSED),
            ("warns", Status.FAIL, Verdict.PASSED),
            ("is waived", Status.WAIVED, Verdict.PASSED),
            ("pauses", Status.FAIL, Verdict.PAUSED),
            ("stops", Status.FAIL, Verdict.STOPPED),
            ("errs", Status.ERROR, Verdict.STOPPED),
            ("has no data", Status.NO_DATA, Verdict.PASSED),
        ]
    ]

    text = document("vouch test", cases_of(results))

    root = ElementTree.fromstring(text)
    assert states(root) == {
        "passes": "passed",
        "warns": "system-out",
        "is waived": "system-out",
        "pauses": "failure",
        "stops": "failure",
        "errs": "error",
        "has no data": "skipped",
    }
    assert [root.get(total) for total in ("tests", "failures", "errors", "skipped")] == list("7211")
    assert "ann@" not in text


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(st.characters()))
@example(']]></failure>&"\x00\x1b[31m\ufffe\ud800')
def test_any_text_gives_valid_xml(text):
    result = Result(
        text, text, Status.FAIL, Tier.STOP, Verdict.STOPPED, description=text, owner=text
    )

    root = ElementTree.fromstring(document("vouch test", cases_of([result])).encode())

    assert [element.tag for element in root.iter()] == [
        "testsuites",
        "testsuite",
        "testcase",
        "failure",
    ]


def test_the_file_agrees_with_the_exit_code(tmp_path):
    output = {"type": "duckdb", "path": ":memory:"}
    files = {
        "profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": output}}},
        "tests/fine.sql": "select 1 where false",
        "tests/broken.sql": "select 1 as id",
    }
    project = make_project(tmp_path / "shop", files)

    done = vouch("test", "--project-dir", project, "--junit", "reports/vouch.xml", cwd=tmp_path)

    assert done.returncode == 1, done.stderr
    assert states(ElementTree.parse(tmp_path / "reports/vouch.xml")) == {
        "vouch test": "failure",
        "fine": "passed",
        "broken": "failure",
    }


def test_a_refusal_replaces_the_last_runs_file(tmp_path):
    file = tmp_path / "vouch.xml"
    for command in ("build", "test", "gate"):
        done = vouch(command, "--project-dir", tmp_path, "--junit", file)

        assert done.returncode == 2
        assert states(ElementTree.parse(file)) == {f"vouch {command}": "error"}


def test_a_file_that_cannot_be_written_is_refused_before_anything_is_built(tmp_path):
    done = vouch("build", "--demo", "--junit", tmp_path, cwd=tmp_path)

    assert done.returncode == 2
    assert "Is a directory" in done.stderr
    assert list(tmp_path.iterdir()) == []
