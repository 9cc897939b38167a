"""A class uses the web page at once: how long do they wait, and does anyone get another's answer?

It starts its own `tutor serve` on loopback, and stops it afterwards. Each student has different data and options. Every
page is fetched alone first, and must come back the same to the byte in the crowd, figures included. Each slope is also
worked here, independently of the tutor.

    python benchmarks/web_load.py [--students 30] [--rounds 5] [--worst]
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import urlencode

from tutor.web.bounds import ANSWERS_BY_TERMS, LIMITS, MOVES

LONE_TARGET = 0.3  # seconds
WRONG = ANSWERS_BY_TERMS // LIMITS.terms
Fields = dict[str, object]


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    seconds: float


@contextmanager
def server() -> Iterator[int]:
    command = [sys.executable, "-m", "tutor", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()


def post(port: int, path: str, fields: Fields) -> Reply:
    start = time.perf_counter()
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", path, urlencode(fields, doseq=True), headers)
        response = connection.getresponse()
        return Reply(response.status, response.read(), time.perf_counter() - start)
    finally:
        connection.close()


def homework(student: int) -> tuple[Fields, str]:
    """A student's form, and the slope as their page should print it."""
    draw = random.Random(student)
    xs = draw.sample(range(10, 99), draw.randint(8, 20))
    ys = [round((2 + student / 7) * x + draw.gauss(60, 15)) for x in xs]
    decimals = 4 + student % 4
    fields: Fields = {
        "source": "paste",
        "pasted": f"hours{student},mark{student}\n" + "\n".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True)),
        "predict": str(20 + student),
        "decimals": decimals,
        "alpha": ("0.05", "0.01", "0.1")[student % 3],
        "fractions": "on" if student % 5 == 0 else "",
    }
    return fields, f"{statistics.linear_regression(xs, ys).slope:.{decimals}f}".rstrip("0")


def summary(replies: list[Reply]) -> str:
    seconds = sorted(reply.seconds for reply in replies)
    percentile = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"{len(seconds)} pages, median {statistics.median(seconds):.3f} s, 95th percentile {percentile:.3f} s"


def crowd(port: int, students: int, rounds: int) -> bool:
    forms, slopes = zip(*map(homework, range(students)), strict=True)
    alone = [post(port, "/", form) for form in forms]
    together = threading.Barrier(students)

    def work(student: int) -> list[Reply]:
        replies = []
        for _ in range(rounds):
            together.wait(timeout=120)
            replies.append(post(port, "/", forms[student]))
        return replies

    with ThreadPoolExecutor(students) as pool:
        crowded = list(pool.map(work, range(students)))
    every = [reply for replies in crowded for reply in replies]
    faults = {
        "errors": sum(reply.status != 200 for reply in alone + every),
        "pages without their own slope and figure": sum(
            not (f">{slope}".encode() in reply.body and b"<svg" in reply.body)
            for slope, reply in zip(slopes, alone, strict=True)
        ),
        "pages that changed in the crowd": sum(
            reply.body != own.body for own, replies in zip(alone, crowded, strict=True) for reply in replies
        ),
    }
    print(f"The first page after start-up: {alone[0].seconds:.3f} s")
    print(f"Alone: {summary(alone)} (the target is {LONE_TARGET} s)")
    print(f"{students} at the same instant: {summary(every)}")
    print(", ".join(f"{count} {fault}" for fault, count in faults.items()))
    return not any(faults.values()) and statistics.median(reply.seconds for reply in alone) < LONE_TARGET


def heaviest(transform: str, rows: int = LIMITS.rows) -> Fields:
    """The most terms, digits, range of size, predictions and topics, in as many rows as the limits then allow."""
    draw, columns = random.Random(0), range(LIMITS.terms + 1)

    def numbers(count: int) -> str:
        figures = (str(draw.randrange(10 ** (LIMITS.digits - 1), 10**LIMITS.digits)) for _ in range(count))
        return ",".join(f"{f[0]}.{f[1:]}e{draw.randint(1 - LIMITS.exponent, LIMITS.exponent - 1)}" for f in figures)

    rows = min(rows, LIMITS.file_bytes // (len(columns) * (LIMITS.digits + 6)))
    return {
        "source": "paste",
        "pasted": "\n".join([",".join(f"v{at}" for at in columns), *(numbers(len(columns)) for _ in range(rows))]),
        "column.y": 0,
        "column.x": list(columns[1:]),
        **{f"column.use.{at}": transform for at in columns},
        "predict": "\n".join(numbers(LIMITS.terms) for _ in range(LIMITS.predictions)),
        "topic": ["tests", "collinearity", "diagnostics", "derivation"],
        "decimals": LIMITS.decimals,
        "fractions": "on",
    }


def wrong_answers() -> str:
    """To the quantities that take the most steps to reach."""
    kinds = ("low", "high", "p", "t", "se")
    names = ["pi_low.y_hat", "cook.1", *(f"{kind}.b.v{at + 1}" for kind in kinds for at in range(LIMITS.terms))]
    return "\n".join(f"{name} = 0.7351{place}" for place, name in enumerate(names[:WRONG]))


def worst(port: int) -> bool:
    requests: dict[str, tuple[str, Fields]] = {
        f"the largest problem, {use or 'untransformed'}, as a PDF": ("/", heaviest(use) | {"download": "pdf"})
        for use in ("", "log", "inverse")
    }
    requests |= {
        f"{LIMITS.variants} {kind} solutions as a PDF": (
            "/handouts",
            {"kind": kind, "count": LIMITS.variants, "seed": 1, "download": "solutions"},
        )
        for kind in ("simple", "collinear")
    }
    # Marking does the most work on a short table.
    requests[f"{WRONG} wrong answers on {LIMITS.terms} terms"] = (
        "/check",
        heaviest("", rows=20) | {"other_answers": wrong_answers()},
    )
    for kind in ("simple", "multiple"):
        moves = ["skip" if move % 16 == 15 else f"=0.7351{move}" for move in range(MOVES)]
        requests[f"{MOVES} moves of {kind} practice"] = ("/practise", {"kind": kind, "seed": 1, "moves": moves})
    replies = {name: post(port, *request) for name, request in requests.items()}
    for name, reply in replies.items():
        print(f"{reply.seconds:6.2f} s  status {reply.status}  {name}")
    return all(reply.status == 200 for reply in replies.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=30, choices=range(2, 101), metavar="2..100")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 21), metavar="1..20")
    parser.add_argument("--worst", action="store_true", help="time the heaviest requests that the limits allow")
    options = parser.parse_args()
    with server() as port:
        return 0 if (worst(port) if options.worst else crowd(port, options.students, options.rounds)) else 1


if __name__ == "__main__":
    sys.exit(main())
