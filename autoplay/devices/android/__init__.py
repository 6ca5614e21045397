"""An Android phone or emulator as a device, through the user's own adb server.

A *service* is one socket to the phone, such as a command's output. The *screen* takes frames of one *display*, the
*finger* is our touch, and two watches tell of the app in *front* and of the *user's* touch. The *device* is what the
player calls.
"""
