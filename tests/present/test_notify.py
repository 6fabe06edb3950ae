"""Notifications, against real SMTP and HTTP servers on loopback."""

import email
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller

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
            server.heard += [body["message"]] if server.status == 200 else []
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Webhook)
    server.heard, server.status = [], 200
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
    server = Controller(inbox, hostname="127.0.0.1", port=free_port())
    inbox.url = (
        f"mailto://127.0.0.1:{server.port}?from=vouch@example.com&to=team@example.com&format=text"
    )
    server.start()
    yield inbox
    server.stop()


def run(warehouse, status, tier="stop"):
    result = {"check_name": "c", "relation": "m", "owner": "finance", "observed": 3.0}
    result |= {"verdict": "stopped"}
    result |= {"status": status, "tier": tier, "description": "It holds.", "remedy": "Mend it."}
    notify(Outcome(Verdict.STOPPED, [Result.from_row(result)]), warehouse)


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
