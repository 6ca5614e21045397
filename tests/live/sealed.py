"""Inside a new network namespace: run a command, and print every packet's destination but the game's.

    unshare --map-root-user --net python -m tests.live.sealed COMMAND...

The game is served at GAME. The namespace seems to have a way out, or a browser would not try, but it leads nowhere.
"""

import contextlib
import http.server
import json
import socket
import socketserver
import struct
import subprocess
import sys
import threading

from tests.live.site import PAGE

HOST, PORT = "192.0.2.2", 8000  # an address set aside for examples
GAME = f"http://{HOST}:{PORT}/"
BAIT = b'<form><input name="email"><input name="zip"><input type="password"></form><a href="http://link.example">.</a>'
NETWORK = f"""
link set lo up
link add out type veth peer name nowhere
link set out arp off up
link set nowhere up
address add {HOST}/24 dev out
route add default via 192.0.2.1
"""
EVERY_PROTOCOL, IPV4, IPV6, TCP, UDP = 0x0003, 0x0800, 0x86DD, 6, 17


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(PAGE + BAIT)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def destination(packet, protocol):
    """None for the game's traffic, and for the kernel's own."""
    if protocol == IPV4:
        kind, address, body = packet[9], socket.inet_ntoa(packet[16:20]), packet[4 * (packet[0] & 15) :]
    elif protocol == IPV6:
        kind, address, body = packet[6], socket.inet_ntop(socket.AF_INET6, packet[24:40]), packet[40:]
    else:
        return None
    if kind not in (TCP, UDP):
        return None
    ports = struct.unpack_from("!HH", body)
    if address == HOST and PORT in ports:
        return None
    asked_for = "".join(chr(byte) if 32 < byte < 127 else "." for byte in body[20:]) if ports[1] == 53 else ""
    return f"{address}:{ports[1]} {asked_for}".strip()


def main():
    subprocess.run(["ip", "-batch", "-"], input=NETWORK, text=True, check=True)
    server = socketserver.ThreadingTCPServer((HOST, PORT), Handler)  # http.server's would look its name up
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    tap = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(EVERY_PROTOCOL))
    tap.settimeout(0.05)
    seen = set()
    with subprocess.Popen(sys.argv[1:], stdout=sys.stderr) as command:
        while True:
            has_ended = command.poll() is not None
            with contextlib.suppress(TimeoutError):
                packet, (_, protocol, *_) = tap.recvfrom(2**16)
                seen.add(destination(packet, protocol))
                continue
            if has_ended:
                break
    print(json.dumps(sorted(filter(None, seen))))
    sys.exit(command.returncode)


if __name__ == "__main__":
    main()
