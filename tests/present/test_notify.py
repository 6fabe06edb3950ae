"""Notifications, against real SMTP and HTTP servers on loopback."""

import base64
import email
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from consumers import write
from support import DEMO_TIME, demo_delivery, vouch
from vouch.core.checks import Result, Verdict
from vouch.core.outcome import Outcome
from vouch.core.warehouse import Warehouse
from vouch.present.notify import notify


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def chat():
    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            is_refused = len(body["message"]) > 4000 or len(server.heard) == server.takes
            status = 400 if is_refused else server.status
            server.heard += [body["message"]] if status == 200 else []
            server.sign_in = self.headers["Authorization"]
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Webhook)
    server.heard, server.status, server.takes = [], 200, None
    server.url = f"json://127.0.0.1:{server.server_port}/secret-token"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def mailbox():
    class Inbox(list):
        async def handle_DATA(self, _, __, envelope):
            text = email.message_from_bytes(envelope.content).get_payload(decode=True).decode()
            self.append((envelope.rcpt_tos, text))
            return "250 OK"

    inbox = Inbox()

    def sign_in(_server, _session, _envelope, _mechanism, given):
        inbox.password = given.password.decode()
        return AuthResult(success=True)

    server = Controller(
        inbox, hostname="127.0.0.1", port=free_port(), authenticator=sign_in, auth_require_tls=False
    )
    inbox.url = (
        f"mailto://127.0.0.1:{server.port}?from=vouch@example.com&to=team@example.com&format=text"
    )
    server.start()
    yield inbox
    server.stop()


def run(warehouse, status, tier="stop", checks=("c",), remedy="Mend it."):
    result = {"relation": "m", "owner": "finance", "observed": 3.0}
    result |= {"verdict": "stopped"}
    result |= {"status": status, "tier": tier, "description": "It holds.", "remedy": remedy}
    notify(
        Outcome(Verdict.STOPPED, [Result.from_row(result | {"check_name": c}) for c in checks]),
        warehouse,
    )


def test_an_owner_hears_of_each_change_once(tmp_path, chat, mailbox):
    write(tmp_path, {"notifications.yml": {"finance": [chat.url], "logistics": [mailbox.url]}})
    states = [
        ("pass",),
        ("fail", "go"),
        ("fail", "go"),
        ("fail",),
        ("skipped",),
        ("fail",),
        ("pass",),
        ("pass",),
    ]

    for state in states:
        run(Warehouse(tmp_path), *state)

    assert [message.partition(":")[0] for message in chat.heard] == [
        "Failing (go)",
        "Failing (stop)",
        "Recovered",
    ]
    assert mailbox == []


def test_a_failed_send_is_reported_without_its_secret_and_tried_again(
    tmp_path, chat, capsys, caplog
):
    write(tmp_path, {"notifications.yml": {"default": chat.url}})
    chat.status = 500
    run(Warehouse(tmp_path), "fail")
    chat.status = 200
    run(Warehouse(tmp_path), "fail")

    reported = capsys.readouterr().err
    assert reported.count("Could not notify default") == len(chat.heard) == 1
    assert "secret-token" not in reported + caplog.text + (tmp_path / "notified.json").read_text()


def test_a_build_mails_its_failures_without_rows_and_keeps_its_verdict(tmp_path, mailbox):
    addresses = {"store-data": ["${MAIL_URL}", f"json://127.0.0.1:{free_port()}"]}
    write(tmp_path / "warehouse", {"notifications.yml": addresses})
    data = demo_delivery("atlasmart", tmp_path / "data")

    done = vouch(
        "build", "--data", data, "--as-of", DEMO_TIME, cwd=tmp_path, env={"MAIL_URL": mailbox.url}
    )

    assert done.returncode == 0
    assert "Could not notify store-data at address 2" in done.stderr
    ((recipients, text),) = mailbox
    assert recipients == ["team@example.com"]
    assert "accepted_channel_values" in text
    assert not any(value in text for value in ("SALE-", "C999", "fax", "@example"))


@pytest.mark.parametrize("password", ["p@ss/w#rd?x:y", "100%41", "a b+c&d=e", "$HOME"])
def test_a_password_from_the_environment_arrives_unchanged(
    tmp_path, mailbox, chat, monkeypatch, password
):
    monkeypatch.setenv("SMTP_PASSWORD", password)
    addresses = [url.replace("://", "://me:${SMTP_PASSWORD}@") for url in (mailbox.url, chat.url)]
    write(tmp_path, {"notifications.yml": {"finance": addresses}})

    run(Warehouse(tmp_path), "fail")

    assert (len(mailbox), mailbox.password) == (1, password)
    assert base64.b64decode(chat.sign_in.split()[1]).decode() == f"me:{password}"


def test_a_variable_that_is_not_set_is_named_and_nothing_is_sent(
    tmp_path, mailbox, monkeypatch, capsys
):
    monkeypatch.delenv("SMTP_PASSWORD", raising=False)
    address = mailbox.url.replace("://", "://me:${SMTP_PASSWORD}@")
    write(tmp_path, {"notifications.yml": {"finance": address}})

    run(Warehouse(tmp_path), "fail")

    assert "SMTP_PASSWORD is not set" in capsys.readouterr().err
    assert mailbox == []


def test_many_failures_reach_a_service_with_a_limit_once_each(tmp_path, chat, mailbox):
    write(tmp_path, {"notifications.yml": {"finance": [chat.url, mailbox.url]}})
    checks = [f"check_{number:02}" for number in range(25)]

    for chat.takes in (1, None, None):
        run(Warehouse(tmp_path), "fail", checks=checks, remedy="Mend it, René. " * 400)

    heard = "".join(chat.heard)
    assert [heard.count(check) for check in checks] == [1] * 25
    assert len(chat.heard) > len(mailbox) == 1
