import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from web_pages import Page

from tutor.cli import run


def test_the_command_serves_on_loopback_and_stops_quietly():
    command = [sys.executable, "-m", "tutor", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]
            connection = HTTPConnection("127.0.0.1", int(port), timeout=60)
            connection.request("GET", "/?exercise=energy")
            assert b"0.1024" in connection.getresponse().read()
            connection.close()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60) == ("", "")
        finally:
            process.kill()


def test_a_port_in_use_gets_one_plain_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "Try another --port" in capsys.readouterr().err


@pytest.mark.parametrize("path", ["/", "/check", "/practise", "/handouts"])
def test_pages_made_at_once_are_those_made_alone(path):
    def solve(student):
        values = {"typed_x": f"1 2 3 5 {8 + student}", "typed_y": f"{student} 4 9 7 20", "decimals": 2 + student}
        return Page.open(path, source="typed", other_answers="b = 0.735", seed=student, moves="=735", **values).text

    alone = list(map(solve, range(8)))
    assert len(set(alone)) == 8
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve, range(8))) == alone
