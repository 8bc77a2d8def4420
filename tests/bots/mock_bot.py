"""A real process that misbehaves on request: `mock_bot.py FOLDER MODE`.

It leaves its pid, and all that it was given, in the folder.
"""

import json
import os
import signal
import sys
import time

FOLDER, MODE = sys.argv[1:3]


def write(text, stream=1):
    data = text if isinstance(text, bytes) else text.encode()
    while data:
        data = data[os.write(stream, data) :]


def forever(act):
    while True:
        act()


def hang():
    time.sleep(120)


def hang_with_a_child():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if child := os.fork():
        open(f"{FOLDER}/{child}.child", "w").close()
    hang()


def exit_leaving_a_child():
    if child := os.fork():
        open(f"{FOLDER}/{child}.child", "w").close()
        os._exit(0)
    hang()


def crash():
    write("".join(f"line {number}\n" for number in range(1, 61)) + "\x1b[2Jthe end\n", 2)
    os._exit(3)


def answer(good):
    write(json.dumps(good) + "\n")


def padded(good, size):
    return json.dumps(good).ljust(size)


AT_A_MOVE = {
    "crash": lambda good: crash(),
    "hang": lambda good: hang(),
    "hang-with-a-child": lambda good: hang_with_a_child(),
    "own-group": lambda good: (os.setpgid(0, 0), hang_with_a_child()),
    "exit-leaving-a-child": lambda good: exit_leaving_a_child(),
    "close-stdout": lambda good: (os.close(1), hang()),
    "late": lambda good: (time.sleep(1), answer(good)),
    "just-late": lambda good: (time.sleep(0.05 * (good["id"] == 2)), answer(good)),
    "drip": lambda good: forever(lambda: (write("{"), time.sleep(0.01))),
    "blank-lines": lambda good: forever(lambda: write("\r\n" * 1000)),
    "flood-stdout": lambda good: forever(lambda: write("x" * 65536)),
    "flood-stderr": lambda good: forever(lambda: write("x" * 65536, 2)),
    "half-a-line": lambda good: (write('{"id": '), os._exit(0)),
    "chatter": lambda good: write("thinking...\n"),
    "not-utf-8": lambda good: write(b'{"id": "\xff"}\n'),
    "wrong-id": lambda good: write(json.dumps(good | {"id": 99}) + "\n"),
    "twice": lambda good: write((json.dumps(good) + "\n") * 2),
    "illegal": lambda good: write(json.dumps(good | {"move": "knock"}) + "\n"),
    "too-long": lambda good: write(padded(good, 2**20 + 1) + "\n"),
    "longest": lambda good: write(padded(good, 2**20 if good["id"] == 2 else 0) + "\r\n"),
    "windows": lambda good: write(f"\r\n  \n{json.dumps(good)}\r\n"),
    "noisy": lambda good: (write("x" * 100_000, 2), answer(good)),
}


def greet(message):
    if MODE == "crash-at-hello":
        crash()
    if MODE == "mute":
        hang()
    features = ["powers", "multi_swap", "snapping"] if MODE == "able" else None
    write(json.dumps({"id": message["id"], "features": features}) + "\n")
    if MODE == "deaf":
        hang()


def main():
    games = 0
    with open(f"{FOLDER}/{os.getpid()}.jsonl", "w", buffering=1) as heard:
        heard.write(json.dumps({"type": "start", "argv": sys.argv, "env": dict(os.environ)}) + "\n")
        for line in sys.stdin:
            heard.write(line)
            message = json.loads(line)
            games += message["type"] == "game"
            if MODE == "crash-at-end" and message["type"] == "end":
                crash()
            if message["type"] == "hello":
                greet(message)
            elif message["type"] == "move":
                good = {"id": message["id"], **message["legal"][-(MODE == "moody" and games > 1)]}
                if MODE == "crash-in-game-2" and games == 2:
                    crash()
                AT_A_MOVE.get(MODE, answer)(good)
            elif MODE == "fussy" and message["type"] not in ("game", "hole", "end"):
                crash()
    if MODE == "clingy":
        hang()


if __name__ == "__main__":
    main()
