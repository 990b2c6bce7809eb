"""Whom the server answers, and what it makes of nonsense."""

import re
import socket
from urllib.parse import urlsplit

import pytest

from obolos.web.listener import listen
from tests.support.running import SOCKET, answer, emulating


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with emulating(tmp_path_factory.mktemp("data"), "--opponent", "person") as table:
        yield table


def test_it_listens_on_the_loopback_address_only():
    with listen(0) as listener:
        assert (listener.family, listener.getsockname()[0]) == (socket.AF_INET, "127.0.0.1")


def test_other_hosts_and_origins_are_refused(table):
    port = urlsplit(table.url).port
    strangers = [
        {"Host": f"example.org:{port}"},
        {"Host": f"127.0.0.1.example.org:{port}"},
        {"Host": f"example.org:{port}", "Origin": f"http://example.org:{port}"},
        {"Origin": "http://example.org"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
    ]
    for headers in strangers:
        for path in ("", "page/js/main.js", "api/near", "review"):
            assert answer(table.url + path, **headers)[0] == 403
        assert answer(table.url + "api/near/live", **SOCKET, **headers)[0] == 403
        assert answer(table.url + "api/near/shut", b"{}", **headers)[0] == 403
    assert not table.near.scene()["table"]["you"]["pocket"]["shut"]

    for host in (f"127.0.0.1:{port}", f"localhost:{port}"):
        assert answer(table.url + "api/near", Host=host, Origin=f"http://{host}")[0] == 200


def test_only_the_page_is_served(table):
    for path in ("page/../server.py", "page/", "page/index.html", "api/middle", "review?game=9"):
        assert answer(table.url + path)[0] == 404


def test_a_wrong_address_and_a_refused_name_each_get_a_page_that_leads_on(table):
    for path, headers, why, way_on in [
        ("near", {}, "no page at this address", "/?language=en"),
        ("review?seat=far", {}, "when the game is over", "/far?language=en"),
        ("", {"Host": "example.org"}, "answers only at", table.url),
    ]:
        page = answer(table.url + path, **headers)[1]
        assert why in page and re.findall('<a href="(.*?)"', page) == [way_on]


def test_nonsense_is_refused_with_its_cause(table):
    for action, body, cause in [
        ("juggle", b"{}", "no such action"),
        ("bid", b"{", "JSON object"),
        ("bid", b"\xff", "JSON object"),
        ("bid", b"[7]", "JSON object"),
        ("bid", b"{}", "no such piece"),
        ("lay", b'{"piece": ["04"]}', "no such piece"),
        ("tap", b'{"at": "sea"}', "you, them, both"),
        ("opponent", b'{"name": 3}', "perfect, person"),
        ("setting", b'{"name": "lids", "on": true}', "fair_deals, tutor"),
        ("setting", b'{"name": "tutor", "on": 1}', "not of the type bool"),
        ("practise", b'{"game": true, "round": 1, "colour": "gold"}', "not of the type int"),
        ("add-player", b'{"name": 7}', "7 is not of the type str"),
        ("add-player", b'{"name": " \\u0007 "}', "1 to 40"),
        ("add-player", b'{"name": "%s"}' % (b"x" * 41), "1 to 40"),
        ("write-tag", ('{"name": "%s"}' % ("🏺" * 40)).encode(), "too long for a tag"),
        ("rename-player", b'{"player": 9, "name": "Iris"}', "no such player"),
        ("seat-player", b'{"player": 9}', "no such player"),
        ("fault", b'{"name": "flood", "on": true}', "unplugged"),
        ("fault", b'{"name": "unplugged", "on": "yes"}', "true or false"),
    ]:
        status, text = answer(table.url + f"api/near/{action}", body)
        assert (status, cause in text) == (400, True), (action, body, text)
