"""The web page in Chromium: what a first visit downloads, and its speed beside the native program."""

import gzip
import json
import os
import shutil
import statistics
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from harness import ROOT, Bench, Command, Row, Skipped, ratio


def visit(site: Path, fragment: str) -> tuple[list[dict[str, Any]], list[str]]:
    """What web/measure.js says of a first visit, and every file that the host sent in full."""
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not (site / "index.html").exists() or browser is None or shutil.which("node") is None:
        raise Skipped("it needs the site from scripts/web, Node.js and Chromium")
    sent: list[str] = []

    class Host(SimpleHTTPRequestHandler):
        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            if code == 200:
                sent.append(self.path.lstrip("/"))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/index.html#{fragment}"
        try:
            output = Command(["node", ROOT / "web/measure.js", browser, address]).output()
        finally:
            server.shutdown()
    return [json.loads(line) for line in output.splitlines()], sent


def first_load(bench: Bench) -> Iterator[Row]:
    site = bench.program.with_name("web")
    sent = visit(site, "size=5&goal=on")[1]
    kib = {name: len(gzip.compress((site / name).read_bytes(), 6)) / 1024 for name in sent}
    first = sum(size for name, size in kib.items() if name.startswith(("index.html", "icon.svg", "assets/index")))
    yield Row("web: the first screen", "gzip -6; at most 100 KiB", f"{first:.0f} KiB")
    whole = sum(kib[name] for name in sent)
    yield Row("web: first visit, with the offline copy", "gzip -6; under 1024 KiB", f"{whole:.0f} KiB")


def wasm_speed(bench: Bench) -> Iterator[Row]:
    native = bench.minflip("solve", "--size", "61", "--fill", "1", "--json")
    cost = json.loads(native.output())["cost"]
    site, fragment = bench.program.with_name("web"), "board=" + "/".join(["1" * 61] * 61)
    sites = [site, earlier] if (earlier := bench.earlier(site)) else [site]
    if not earlier:
        bench.not_compared("web: all-on 61x61", "that build has no site")
    rounds = [[visit(each, fragment)[0][0] for each in sites] for _ in range(7 * len(sites))]
    visits = [each[0] for each in rounds]
    for key in ("first", "second") if earlier else ():
        now, then = (statistics.median(each[index][key] for each in rounds) for index in (0, 1))
        bench.compare(f"web: all-on 61x61, a visit's {key} solve", now, then)
    if any(not each["verdict"].startswith(f"{cost} presses") for each in visits):
        raise RuntimeError(f"the page does not say {cost} presses: {visits}")
    [seconds] = bench.medians(native)
    first, second = (statistics.median(each[key] for each in visits) for key in ("first", "second"))
    against = "the native program's time, one thread"
    yield Row("web: all-on 61x61 in Chromium", against, ratio(second, seconds))
    yield Row("web: the same as a visit's first solve, while the browser compiles", against, ratio(first, seconds))


BENCHMARKS = [first_load, wasm_speed]
