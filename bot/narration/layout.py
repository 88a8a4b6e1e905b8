"""Putting texts together. Empty ones leave no gap."""


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)


def lines(*texts: str) -> str:
    return "\n".join(text for text in texts if text)
