#!/usr/bin/env python3
"""Turns docs/ into web pages that need no network, for the program's Help menu.

usage: manual.py CMARK-GFM ROOT OUTPUT-FOLDER DEPFILE
"""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

TEMPLATE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title} – Stagewright</title>
<link rel="stylesheet" href="manual.css">
<nav><b>Stagewright</b>
{contents}
</nav>
<main>
{body}</main>
</html>
"""


def list_pages(root: Path) -> list[Path]:
    """In the order of the README's table, and then the others."""
    order = re.findall(r"docs/([\w-]+\.md)", "".join(
        line for line in (root / "README.md").read_text("utf-8").splitlines()
        if line.startswith("|")))
    return sorted((root / "docs").glob("*.md"), key=lambda page: (
        order.index(page.name) if page.name in order else len(order), page.name))


def get_title(page: Path) -> str:
    return html.escape(page.read_text("utf-8").partition("\n")[0].lstrip("# "))


def name_heading(match: re.Match[str]) -> str:
    words = html.unescape(re.sub("<[^>]*>", "", match[2])).lower()
    anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")
    return f'<{match[1]} id="{anchor}">{match[2]}</{match[1]}>'


def convert(cmark: str, page: Path) -> str:
    body = subprocess.check_output([cmark, "--extension", "table", page], encoding="utf-8")
    body = re.sub(r"<(h\d)>(.*?)</\1>", name_heading, body)
    # What lies outside docs/ is not installed.
    body = re.sub(r'<a href="\.\./[^>]*>(.*?)</a>', r"\1", body, flags=re.DOTALL)
    return re.sub(r'href="([\w-]+)\.md', r'href="\1.html', body)


def main(cmark: str, root: Path, output: Path, depfile: Path) -> None:
    pages = list_pages(root)
    style, images = root / "data/manual.css", root / "docs/images"
    shutil.rmtree(output, ignore_errors=True)
    shutil.copytree(images, output / "images")
    shutil.copy(style, output)
    for page in pages:
        contents = "\n".join(
            f'<a href="{other.stem}.html"{" aria-current=page" * (other == page)}>'
            f"{get_title(other)}</a>" for other in pages)
        (output / f"{page.stem}.html").write_text(TEMPLATE.format(
            title=get_title(page), contents=contents, body=convert(cmark, page)), "utf-8")
    sources = [root / "README.md", root / "docs", style, *pages, *images.iterdir()]
    names = " ".join(str(source).replace(" ", r"\ ") for source in sources)
    depfile.write_text(f"{output}: {names}\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
