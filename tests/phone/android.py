"""Android's commands, made up from its sources, over a game and with a phone's delays."""

import contextlib
import queue
import socketserver
import struct
import threading
import time

import cv2
import numpy as np

from tests.phone.adbd import Adbd, in_background

COMMANDS = ("screencap", "input", "wm", "getprop", "dumpsys", "getevent")
RELAY = """#!/bin/bash
exec 3<>/dev/tcp/127.0.0.1/{port}
echo "${{0##*/}} $*" >&3
exec cat <&3
"""
GAME = "org.example.game/org.example.game.Main"
LAUNCHER = "org.example.launcher/org.example.launcher.Home"
FORBIDDEN = "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission\n"
BEFORE_CAPTURE = 0.25  # of a frame's time; the rest is the transfer


class Android:
    """`game` is as the built-in ones are. `zoom` is the size that input uses over that of the screenshots."""

    def __init__(self, game, folder, version=34, frame_seconds=0.4, event_seconds=0.03, zoom=1, authorises=True):
        self.game, self.version, self.zoom = game, version, zoom
        self.frame_seconds, self.event_seconds = frame_seconds, event_seconds
        self.focus, self.secure, self.forbids = GAME, None, False
        self.display = 0  # the game's logical one; any other shows the launcher
        self.panels = {0: "local:4619827259835644672"}  # what shows each logical display, in `screencap`'s order
        self.events, self.frames, self.is_down = [], 0, False  # each event is the words after `input`
        self.strays = 0  # events for another display
        self.on_event = lambda: None
        self.hardware = queue.SimpleQueue()
        self.lock, self.began = threading.Lock(), time.monotonic()
        android = self

        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                name, *words = self.rfile.readline().decode().split()
                with contextlib.suppress(OSError):
                    for part in getattr(android, name)(*words):
                        self.wfile.write(part if isinstance(part, bytes) else part.encode())

        self.server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self.server.daemon_threads = True
        in_background(self.server.serve_forever, 0.05)
        folder.mkdir(parents=True)
        for name in COMMANDS:
            (folder / name).write_text(RELAY.format(port=self.server.server_address[1]))
            (folder / name).chmod(0o755)
        self.adbd = Adbd({"PATH": f"{folder}:/usr/bin:/bin"}, authorises)

    def close(self):
        self.adbd.close()
        self.hardware.put(None)
        self.server.shutdown()
        self.server.server_close()

    def play(self, what, *arguments):
        with self.lock:
            self.game.tick(time.monotonic() - self.began)
            return getattr(self.game, what)(*arguments)

    def touch_by_hand(self):
        for line in ("EV_ABS ABS_MT_POSITION_X 000001a4", "EV_KEY BTN_TOUCH DOWN", "EV_KEY BTN_TOUCH UP"):
            self.hardware.put(f"/dev/input/event2: {line}\n")

    def getprop(self, name):
        yield f"{self.version}\n"

    def wm(self, what, *display):
        height, width = self.play("render").shape[:2]
        yield f"Physical size: {width}x{height}\n"
        if self.zoom != 1:
            yield f"Override size: {round(self.zoom * width)}x{round(self.zoom * height)}\n"

    def dumpsys(self, service, part=None):
        time.sleep(2 * self.event_seconds)
        if service == "display":
            fields = (f"displayId={number}, uniqueId='{panel}'" for number, panel in self.panels.items())
            viewports = (f"DisplayViewport{{type=INTERNAL, valid=true, isActive=true, {each}}}" for each in fields)
            yield f"  mViewports=[{', '.join(viewports)}]\n"
        elif part is None:
            yield f"  mTopFocusedDisplayId={self.display}\n"
        elif part == ("displays" if self.version >= 29 else "windows"):
            for number in self.panels:
                focus = self.focus if number == self.display else LAUNCHER
                yield f"  Display: mDisplayId={number}\n" if self.version >= 29 else ""
                yield f"  mCurrentFocus=Window{{5f3a9c u0 {focus}}}\n" if focus else "  mCurrentFocus=null\n"

    def getevent(self, *flags):
        yield 'add device 1: /dev/input/event2\n  name: "touchscreen"\n/dev/input/event5: EV_ABS ABS_X 00000012\n'
        yield from iter(self.hardware.get, None)

    def screencap(self, *flags):
        done = time.monotonic() + self.frame_seconds
        time.sleep(BEFORE_CAPTURE * self.frame_seconds)
        self.frames += 1
        frame = self.play("render")
        panel = f"local:{flags[1]}" if flags else next(iter(self.panels.values()))
        if panel != self.panels[self.display]:
            frame = np.full_like(frame, 200 if panel in self.panels.values() else 0)  # the launcher, or a dark panel
        pixels = cv2.cvtColor(0 * frame if self.secure == "black" else frame, cv2.COLOR_BGR2RGBA)
        time.sleep(max(0, done - time.monotonic()))
        if self.secure != "empty":
            yield struct.pack("<3I", *frame.shape[1::-1], 1) + (bytes(4) if self.version >= 28 else b"")
            yield pixels.tobytes()

    def motion(self, action, x, y):
        at = float(x) / self.zoom, float(y) / self.zoom
        if self.focus == GAME and (self.is_down or action == "DOWN"):
            self.play({"DOWN": "press", "MOVE": "move", "UP": "release"}[action], at)
        self.is_down = action == "DOWN" or (self.is_down and action == "MOVE")

    def swipe(self, *words):
        x, y, end_x, end_y, milliseconds = map(float, words)
        self.motion("DOWN", x, y)
        steps = max(1, round(milliseconds / 16))
        for step in range(1, steps + 1):
            time.sleep(milliseconds / 1000 / steps)
            if (x, y) != (end_x, end_y):
                self.motion("MOVE", x + (end_x - x) * step / steps, y + (end_y - y) * step / steps)
        self.motion("UP", end_x, end_y)

    def input(self, *words):
        display, (what, *words) = (int(words[1]), words[2:]) if words[0] == "-d" else (0, words)
        time.sleep(self.event_seconds)
        if display != self.display:
            self.strays += 1
            return
        if self.forbids:
            yield FORBIDDEN
            return
        self.events.append([what, *words])
        if what == "keyevent":
            self.play("key", words[0].removeprefix("KEYCODE_").removeprefix("DPAD_").lower())
        elif what == "tap":
            self.swipe(*words, *words, 0)
        elif what == "swipe":
            self.swipe(*words)
        elif what == "motionevent" and self.version >= 29:
            self.motion(*words)
        else:
            yield f"Error: Unknown command: {what}\n"
        self.on_event()
