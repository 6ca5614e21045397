"""A device for a real adb server to connect to. It runs each command in a real shell, on this machine."""

import contextlib
import os
import signal
import socket
import struct
import subprocess
import threading

HEADER = struct.Struct("<4s5I")
VERSION, MOST = 0x01000001, 2**20
BANNER = b"device::ro.product.model=StandIn;features=cmd"


def in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


class Stream:
    """One command. As on a phone, closing it sends SIGHUP."""

    def __init__(self, command, env):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 0}
        self.process = subprocess.Popen(["/bin/sh", "-c", command], env=env, start_new_session=True, **pipes)
        self.may_write = threading.Semaphore()

    def hang_up(self):
        with contextlib.suppress(OSError):
            self.process.send_signal(signal.SIGHUP)
            self.process.stdin.close()
        self.may_write.release()


class Adbd:
    def __init__(self, env, authorises=True):
        self.env, self.authorises = env, authorises
        self.streams, self.processes = {}, []
        self.bytes_to_unplug = None  # once a single stream has sent so many
        self.cable = None
        self.lock = threading.Lock()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.serial = f"127.0.0.1:{self.listener.getsockname()[1]}"
        in_background(self.serve)

    def running(self):
        return [process.args[-1] for process in self.processes if process.poll() is None]

    def unplug(self):
        for each in filter(None, (self.listener, self.cable)):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        for stream in list(self.streams.values()):
            stream.hang_up()

    def close(self):
        self.unplug()
        for process in self.processes:
            with contextlib.suppress(ProcessLookupError):
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def send(self, what, ours, theirs, data=b""):
        inverted = int.from_bytes(what, "little") ^ 0xFFFFFFFF
        with self.lock:
            self.cable.sendall(HEADER.pack(what, ours, theirs, len(data), 0, inverted) + data)

    def pump(self, stream, number):
        sent = 0
        with contextlib.suppress(OSError), stream.process.stdout as output:
            while (data := output.read(MOST)) and stream.may_write.acquire() and number in self.streams:
                self.send(b"WRTE", number, number, data)
                sent += len(data)
                if sent > (self.bytes_to_unplug or sent):
                    self.unplug()
            if number in self.streams:
                self.send(b"CLSE", number, number)
        self.streams.pop(number, None)
        stream.hang_up()

    def hear(self, what, number, data):
        stream = self.streams.get(number)
        if what == b"CNXN":
            self.send(*((b"CNXN", VERSION, MOST, BANNER) if self.authorises else (b"AUTH", 1, 0, bytes(20))))
        elif what == b"AUTH" and number == 2:  # a signature, which is not known; the server then offers its key
            self.send(b"AUTH", 1, 0, bytes(20))
        elif what == b"OPEN":
            stream = self.streams[number] = Stream(data.rstrip(b"\0").decode().removeprefix("exec:"), self.env)
            self.processes.append(stream.process)
            try:
                self.send(b"OKAY", number, number)
            finally:  # the cable may just have been pulled, and only the pump closes the command's pipes
                in_background(self.pump, stream, number)
        elif stream and what == b"OKAY":
            stream.may_write.release()
        elif stream and what == b"WRTE":
            with contextlib.suppress(OSError, ValueError):
                stream.process.stdin.write(data)
            self.send(b"OKAY", number, number)
        elif stream and what == b"CLSE":
            self.streams.pop(number, None)
            stream.hang_up()

    def serve(self):
        with contextlib.suppress(OSError):
            self.cable, _ = self.listener.accept()
            self.cable.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with self.cable.makefile("rb") as incoming:
                while len(header := incoming.read(HEADER.size)) == HEADER.size:
                    what, number, _, length, _, _ = HEADER.unpack(header)
                    self.hear(what, number, incoming.read(length))


class Server:
    """Debian's adb, on a port of its own and scanning for nothing."""

    def __init__(self, home):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.env = os.environ | {
            "ADB_MDNS": "0",
            "ADB_EMU": "0",
            "ADB_USB": "0",
            "HOME": str(home),
            "TMPDIR": str(home),
        }
        command = ["adb", "-L", f"tcp:{self.port}", "server", "nodaemon"]
        self.process = subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while self.process.poll() is None:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            threading.Event().wait(0.02)
        raise RuntimeError("adb's server did not start")

    def connect(self, device):
        """For one that does not authorise, the client would wait for the prompt to be answered."""
        command = ["adb", "-P", str(self.port), "connect", device.serial]
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(command, env=self.env, capture_output=True, timeout=20 if device.authorises else 1)

    def close(self):
        self.process.kill()
        self.process.wait()
