import socket
from argparse import Namespace
from types import SimpleNamespace

import pytest

from occamlab.ui.hosts.streamlit.launch import local_addresses, streamlit_flags

INTERFACES = {
    "lo": "127.0.0.1",
    "VMware Network Adapter VMnet8": "192.168.137.1",
    "Meta": "198.18.0.1",
    "WLAN": "172.20.10.3",
    "Ethernet": "169.254.3.3",
}


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=a)] for name, a in INTERFACES.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: dict.fromkeys(INTERFACES, SimpleNamespace(isup=True)))


def test_the_real_network_comes_before_virtual_ones():
    assert local_addresses() == ["172.20.10.3", "192.168.137.1", "198.18.0.1"]


@pytest.mark.parametrize(("address", "answers"), [("0.0.0.0", True), ("192.168.137.1", False)])
def test_the_server_answers_to_the_addresses_that_it_listens_on(address, answers):
    options = Namespace(port=None, no_browser=False, base_path=None, allow_host=[])
    assert ("--server.allowedHosts=172.20.10.3" in streamlit_flags(options, address)) is answers
