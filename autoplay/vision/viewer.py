"""One of OpenCV's own windows."""

import cv2


class Viewer:
    def __init__(self, name: str) -> None:
        self._name = name
        self._has_answered = False
        cv2.namedWindow(name, cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)

    def is_closed(self) -> bool:
        """A closed window gives -1 or raises, depending on the toolkit. But on macOS an open one gives -1 too."""
        try:
            answers = cv2.getWindowProperty(self._name, cv2.WND_PROP_AUTOSIZE) >= 0
        except cv2.error:
            return True
        self._has_answered |= answers
        return self._has_answered and not answers
