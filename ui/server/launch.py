"""Starts the server, on loopback or for a classroom."""

import os
import socket
from argparse import Namespace
from ipaddress import ip_address

import psutil

from ui.paths import ROOT

CLASSROOM_VARIABLE = "OCCAMLAB_CLASSROOM"


def local_addresses() -> list[str]:
    """This machine's addresses on local networks, with home and campus ranges first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = [
        ip_address(each.address)
        for name, interface in psutil.net_if_addrs().items()
        for each in interface
        if name in up and each.family == socket.AF_INET
    ]
    usable = [address for address in addresses if not (address.is_loopback or address.is_link_local)]
    # 172.16–31 is mostly a container or virtual machine bridge.
    return sorted(
        map(str, usable), key=lambda text: (not ip_address(text).is_private, text.startswith("172."))
    )


def streamlit_flags(options: Namespace, address: str | None) -> list[str]:
    flags = [f"--server.port={options.port}"] if options.port else []
    if options.no_browser:
        flags.append("--server.headless=true")
    if options.base_path:
        flags.append(f"--server.baseUrlPath={options.base_path}")
    if address:
        flags += [f"--server.address={address}", f"--browser.serverAddress={address}"]
    if address or options.allow_host:
        hosts = [address] if address else ["127.0.0.1", "localhost"]
        flags += [f"--server.allowedHosts={host}" for host in (*hosts, *options.allow_host)]
    return flags


def serve(options: Namespace) -> None:
    address = options.address
    if options.classroom:
        if not (addresses := [address] if address else local_addresses()):
            raise SystemExit("occamlab: this machine is on no network. Connect it, or give --address.")
        address, *others = addresses
        os.environ[CLASSROOM_VARIABLE] = address
        print(
            f"Classroom mode: listening on {address}. Anyone on that network can open the labs.", flush=True
        )
        if others:
            print(f"To use another network, give --address: {', '.join(others)}", flush=True)

    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(ROOT / "app.py"), *streamlit_flags(options, address)], prog_name="streamlit")
