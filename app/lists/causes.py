"""Why a list was refused, and what to do about it."""

from app.lists import wordlist
from app.sentences import _

# The wrong kind of file.
IS_IMAGE = _("That is an image, not a list. To play with pictures, make a picture deck.")
IS_DOCUMENT = _("That is a PDF, RTF, HTML or XML document. Copy the list and paste it here.")
IS_PROGRAM = _("That looks like program code. Keep only the part from the first bracket to the last.")
IS_BINARY = _("That file is not plain text or a workbook. Unpack it, or paste the list here.")
IS_TRANSLATIONS = _("That looks like an app's translation file, not a list. Paste only the words.")
IS_YAML = _("That looks like YAML. Save it as JSON or CSV, or paste only the list itself.")
IS_DECK = _("That is an exported picture deck. Add it under “Make a picture deck”.")
IS_PACK = _("That looks like locations with roles. Add it to Spyfall.")
IS_WORDS = _("That is a list of words. Add it to Castlefall, or write lines like “Bank: Teller, Guard”.")

# Damaged.
DAMAGED_TEXT = _("That file is damaged or cut short. Save it again as UTF-8, or paste the list.")
DAMAGED_WORKBOOK = _(
    "That file is not a workbook, or is damaged, locked or too large. Save it as CSV, or paste the list."
)
DAMAGED_JSON = _("That JSON is broken or cut short at line %(line)s.")
UNCLOSED_QUOTE = _("A quotation mark on line %(line)s is never closed.")

# Unclear.
UNKNOWN_LAYOUT = _("This kind of list can't be read as “%(text)s”.")
SEVERAL_LANGUAGES = _("That list has a part for each of several languages. Choose one.")
SEVERAL_PARTS = _("That file has several parts that could be the list. Choose one.")
UNCLEAR_WORDS = _("“%(text)s” has several parts, and it is not clear which are words.")
UNCLEAR_LOCATION = _(
    "It is not clear what “%(text)s” is. Write lines like “Bank: Teller, Guard”, "
    "with double quotes around a name that has a colon or a comma."
)
UNCLEAR_HEADER = _("The header “%(text)s” needs a column “Location” and a column “Role”.")
ROLE_WITHOUT_LOCATION = _("The role “%(text)s” has no location.")

# Too little.
EMPTY = _("That list is empty. Choose another file, or paste the list here.")
TOO_FEW_WORDS = _("A list needs at least two different words, one on each line or with commas between them.")
TOO_FEW_LOCATIONS = _("A Spyfall list needs at least two different locations, one on each line: “Bank: Teller, Guard”.")

# Too much.
TOO_LARGE = _("That list is larger than 1 MB. Split it, or keep only the list itself.")
TOO_LARGE_UNPACKED = _("That workbook is too large when unpacked. Save the sheet as CSV.")
TOO_DEEP = _("That JSON is nested too deeply. Keep only the list itself.")
TOO_LONG = _("“%(text)s” is longer than %(limit)s characters.", limit=wordlist.MAX_ENTRY_LENGTH)
TOO_MANY_CELLS = _(
    "That list has more than %(lines)s lines or %(cells)s cells. Split it.",
    lines=wordlist.MAX_LINES,
    cells=wordlist.MAX_CELLS,
)
TOO_MANY_WORDS = _("A list holds up to %(limit)s words. Split it.", limit=wordlist.MAX_WORDS)
TOO_MANY_LOCATIONS = _(
    "A Spyfall list holds up to %(limit)s locations and %(roles)s roles, with %(each)s at each location. Split it.",
    limit=wordlist.MAX_LOCATIONS,
    roles=wordlist.MAX_ROLES,
    each=wordlist.MAX_ROLES_EACH,
)
