import socket
import time


def wait_until(condition, what="the condition", seconds=90, pause=0.1):
    """Returns the condition's first true value. The pauses begin short, and grow to `pause`."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, f"waited {seconds} s in vain for {what}"
        time.sleep(min(pause, 0.02 + waited / 4))
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
