"""static/connection.js in a real browser, directly and behind a real proxy."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.web.clients import Player, gather
from tests.web.hosting import until

pytestmark = pytest.mark.slow


MANUAL = Path(__file__).parents[3] / "docs" / "hosting.md"

NGINX = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log access.log;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    server { listen 127.0.0.1:%d; %s }
}
"""

CONNECT = """async (id) => {
    const { connect } = await import(new URL("connection.js", location.href));
    window.seen = {};
    window.line = connect(id, { message: (m) => Object.assign(seen, m), status: (s) => (seen.status = s) });
}"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def wait_for(page, condition):
    until(lambda: page.evaluate(f"Boolean({condition})"))


def sit_down(page, server):
    """A bare page, holding the first seat of three people's."""
    host, *others = gather(server, "run-fire", 3)
    claim = host.link("move_seat").partition("?")[2]
    page.goto(f"{server.url}static/connection.js?{claim}")
    page.evaluate(CONNECT, host.id)
    wait_for(page, "seen.picture?.question")
    assert "#" not in page.evaluate("location.href")
    return others[0]


def test_a_move_made_while_the_server_is_down_outlives_a_reload(serve, page):
    server = serve()
    other = sit_down(page, server)
    server.kill()
    wait_for(page, "seen.status === 'lost'")
    assert page.evaluate("line.move(seen.picture.question, 'put down [Run]'), line.pending")
    page.evaluate("line.close()")
    server.start()
    page.reload()
    page.evaluate(CONNECT, other.id)
    wait_for(page, "seen.picture && !line.pending")
    assert other.join().picture["waiting"] == [1, 2]


def test_it_comes_back_by_itself_after_a_change_of_network(server, page):
    other = sit_down(page, server)
    page.context.set_offline(True)
    wait_for(page, "seen.status === 'lost'")
    page.evaluate("line.move(seen.picture.question, 'put down [Run]')")
    page.context.set_offline(False)
    other.wait(lambda: other.picture["waiting"] == [1, 2])
    wait_for(page, "seen.status === 'open' && !line.pending")


def test_a_socket_that_died_in_its_sleep_is_noticed_and_replaced(server, page):
    page.clock.install()
    other = sit_down(page, server)
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = () => {};
        line.move(seen.picture.question, "put down [Run]");
        WebSocket.prototype.send = send;
    }""")
    assert other.catch_up().picture["waiting"] == [0, 1, 2]
    page.clock.run_for(6_000)
    other.wait(lambda: other.picture["waiting"] == [1, 2])


@pytest.fixture
def proxied(serve, tmp_path):
    """nginx, set up as the manual says. Gives the server and its public address."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"http://127.0.0.1:{port}/cards/"
    server = serve("--url", url)
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "nginx.conf").write_text(NGINX % (port, location.replace("8421", str(server.port))))
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        until(lambda: (tmp_path / "nginx.pid").exists() or process.poll() is not None)
        yield server, url
        process.terminate()


def test_it_all_works_behind_nginx_under_a_sub_path(proxied, page, tmp_path):
    server, url = proxied
    host = Player(server, url=url).create("run-fire", lobby=True)
    invitation = host.link()
    assert invitation.startswith(f"{url}table?id=")
    host.send("start")
    claim = host.link("reissue", seat=1)
    answers = []
    page.on("response", lambda response: answers.append((response.url, response.status)))
    page.goto(url)
    page.get_by_text("Run! Fire!").first.wait_for()
    page.goto(claim)
    host.wait(lambda: host.table["seats"][1]["person"] and not host.table["seats"][1]["away"])
    page.wait_for_load_state("networkidle")
    assert [(asked, status) for asked, status in answers if status >= 400 or not asked.startswith(url)] == []
    host.send("hand_to_bot", seat=1)
    host.play_out()

    log = (tmp_path / "access.log").read_text()
    assert "/cards/table?id=" in log
    for secret in (host.key, invitation.rpartition("=")[2], claim.rpartition("=")[2]):
        assert secret not in log

    # Behind a proxy everyone connects from this computer, so only the key makes a host.
    assert not host.http("GET", "games").json()["host"]
    assert not server.get("api/games").json()["host"]
    assert host.http("GET", "games", headers={"X-Host-Key": server.host_key}).json()["host"]
