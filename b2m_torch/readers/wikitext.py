"""A wiki page's source, as its editors copy it, to the words that the page shows."""

import re

# Bold type, a reference, a heading, or a link: Fountain's [[notes]] are neither piped nor names.
_SIGNS = re.compile(
    r"""(?mx) '''[^'\n]+''' | <ref[ >] | ^==+\ ?\w[^=\n]*==+$
    | \[\[(?:[^\[\]\n|]+\|[^\[\]\n]+|[A-Z]\w+(?:\ [A-Z]\w+){0,3})\]\]"""
)
_UNSHOWN = re.compile(r"(?i)<(?:ref|gallery)\b|\[\[(?:file|image|category):|\{\|")


def without_wiki_markup(text: str) -> str:
    """Drop links' targets, templates, pictures and references. Lines keep their numbers.

    Headings become Markdown's. Any text but wikitext stays as it is.
    """
    if not _SIGNS.search(text):
        return text
    from mwparserfromhell import nodes, parse

    def shown(node: nodes.Node) -> str:
        if isinstance(node, nodes.Heading):
            return f"## {node.title.strip_code().strip()}"
        words: str = "" if _UNSHOWN.match(str(node)) else parse(node).strip_code(collapse=False)
        return words + "\n" * (str(node).count("\n") - words.count("\n"))

    return "".join(map(shown, parse(text).nodes))
