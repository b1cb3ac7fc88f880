"""A lesson's text, in one language or several."""

from hyperplane_gui.text.language import language

Words = dict[str, str]  # by language code
Paragraphs = dict[str, tuple[str, ...]]


def spoken(words: Words | Paragraphs) -> str:
    """The words in the present language; failing that in English, or in any. Paragraphs come as lines."""
    texts = {code: text if isinstance(text, str) else "\n".join(text) for code, text in words.items()}
    return texts.get(language()) or texts.get("en") or next(filter(None, texts.values()), "")
