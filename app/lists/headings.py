"""The column headings and JSON keys that say what is under them."""

import re

Names = re.Pattern[str]


def _heading(names: str) -> Names:
    return re.compile(rf"[\s*_]*+(?:{names})(?: ?\([^()]*\))?[\s*_:]*+", re.I)


WORD = _heading(
    "words?|word[ _-]?list|wort|wörter|begriffe?|mots?|palabras?|palavras?|parol[ae]|woord(?:en)?|słow[oa]"
    "|слов[оа]|単語|单词|词语|詞語|단어|كلمة"
)
LOCATION = _heading(
    "(?:custom[ _]?)?locations?(?:[ _]?name)?|places?|orte?|lieux?|lugar(?:es)?|luog(?:o|hi)|locaties?"
    "|локаци[яи]|место|場所|地点|地點|장소"
)
ROLE = _heading(
    r"(?:roles?|rôles?|rollen?|rol|ruol[oi]|jobs?|characters?|рол[ьи]|役割|役職|角色|역할)"
    r"(?:[ _]?name|[ _#-]*+\d++|[ _][a-z])?"
)
TITLE = _heading("name|title")
# These are everyday words too, so they count only beside other columns or as JSON keys.
NAME = _heading("name|title|text|terms?|entry|entries|items?|phrases?|value|label|answer|word[ _]?[12ab]")
TOTAL = _heading("(?:grand )?totals?|sum|summe|gesamt|итого|合計|合计")
