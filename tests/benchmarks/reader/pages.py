"""Serves the judge and pdf.js's own viewer, with the built app's copy of pdf.js and the PDFs."""

import functools
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from postil.web import BUILT
from tests.support.data import ROOT

PAGE = """<!doctype html><meta charset=utf-8><link rel=stylesheet href={name}.css>
<div class=reader-pages style="position: absolute; inset: 0; overflow: auto">
<div class=pdfViewer></div></div><script type=module src={name}.js></script>"""


class _Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        is_pdf = self.path.endswith(".pdf") and "?" not in self.path
        self.send_header("Cache-Control", "no-store" if is_pdf else "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serve_pages(pdfs):
    """Gives an address with /judge.html and /viewer.html, which take ?file=pdfs/NAME."""
    assets = BUILT / "app" / "assets"
    [pdfjs] = assets.glob("pdfjs-*")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "assets").symlink_to(assets)
        (folder / "pdfs").symlink_to(pdfs.absolute())
        for page in ("judge", "viewer"):
            options = ["--bundle", "--minify", "--format=esm", "--log-level=error"]
            options += ["--external:*.svg", "--external:*.gif", f"--outdir={folder}"]
            options += [f'--define:PDFJS_FOLDER="/assets/{pdfjs.name}"']
            entry = Path(__file__).with_name(f"{page}.js")
            subprocess.run([ROOT / "node_modules/.bin/esbuild", entry, *options], check=True)
            (folder / f"{page}.html").write_text(PAGE.format(name=page))
        handler = functools.partial(_Files, directory=folder)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()
