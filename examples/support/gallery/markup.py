"""What the gallery's pages share."""
import re
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

TOKEN = re.compile(r"""(?P<comment>//.*)|(?P<text>"(?:\\.|[^"\\\n])*")|(?P<keyword>^\#\w+|\b(?:
    auto|bool|char|class|const|constexpr|double|else|false|float|for|if|int|namespace|private|public|
    return|static|struct|template|this|throw|true|using|void|while)\b)|\w+|.""", re.M | re.X)


def highlighted(code: str) -> str:
    def mark_up(token: re.Match[str]) -> str:
        text = escape(token[0])
        return f'<span class="{token.lastgroup}">{text}</span>' if token.lastgroup else text

    return TOKEN.sub(mark_up, code)


def anchors(links: dict[str, str], here: str = "") -> str:
    """Of labels and their addresses. `here` is the label of the page that shows them."""
    return "".join(f'<a href="{escape(address)}"{" aria-current=page" * (label == here)}>{escape(label)}</a>'
                   for label, address in links.items())


def page(title: str, body: str, top: str = "") -> str:
    """`top` leads from the page's folder to the gallery's."""
    return ('<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<link rel="icon" href="data:,">\n<link rel="stylesheet" href="{top}gallery.css">\n'
            f"<title>{escape(title)}</title>\n{body}\n</html>\n")
