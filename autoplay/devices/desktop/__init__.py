"""The desktop as a device: capture, the pointer, the guard, and a back end for each system."""
