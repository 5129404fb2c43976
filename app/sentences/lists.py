LIST_SENTENCES: dict[str, str] = {}
