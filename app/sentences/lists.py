"""Why a list was refused, and what was dropped or assumed in reading one."""

_PASTE = "Copy the entries and paste them here, or save them as plain text."
_SAVE_AS_UTF8 = "Save it as UTF-8 (in Excel, “CSV UTF-8”), or paste the text here."

_REFUSALS = {
    "list_empty": "That list is empty. Choose a file with entries in it, or type or paste them here.",
    "list_too_large": "That list is larger than 1 MB. Split it, or save only the entries as plain text.",
    "list_export_too_large": "That list would be larger than 1 MB when downloaded again. Take some entries out.",
    "list_too_many_words": "That list has more than {limit} words. Split it into smaller lists.",
    "list_too_many_locations": (
        "That pack has more than {limit} locations. Split it, or add it to Castlefall if it is a word list."
    ),
    "list_too_many_lines": (
        "That list has more than {limit} lines. A list holds up to {words} words or {locations} locations, so split it."
    ),
    "list_too_few_words": "A list needs at least two different words, one on each line or with commas between them.",
    "list_too_few_locations": "A pack needs at least two different locations, one on each line: “Bank: Teller, Guard”.",
    "list_entry_too_long": "“{text}” is longer than {limit} characters. Shorten it, or put each entry on its own line.",
    "list_is_workbook": (
        "That is a workbook, a Word document or a zip file. Save it as CSV or plain text, or paste the entries here."
    ),
    "list_is_image": "That is an image or a video, not text. Type or paste the entries here.",
    "list_is_archive": "That is a compressed archive. Unpack it and choose the list inside.",
    "list_is_pdf": f"That is a PDF. {_PASTE}",
    "list_is_rich_text": f"That is a rich text (RTF) document. {_PASTE}",
    "list_is_web_page": f"That is a web page (HTML) or an XML file. {_PASTE}",
    "list_is_program": "That looks like program code. Keep only the part from the first bracket to the last.",
    "list_is_pack": (
        "That looks like a Spyfall pack of locations with roles. Add it to Spyfall. "
        "If they are words, put one on each line under a first line “# castlefall list”."
    ),
    "list_is_word_list": "That is a Castlefall word list. Add it to Castlefall, or write “Bank: Teller, Guard” lines.",
    "list_not_text": f"That file is not plain text. {_SAVE_AS_UTF8}",
    "list_damaged": f"That file begins as {{encoding}} but is damaged or cut short. {_SAVE_AS_UTF8}",
    "list_unknown_encoding": f"That file is neither UTF-8 nor Western European text. {_SAVE_AS_UTF8}",
    "list_open_quote": "The quotation mark at the start of {text} is never closed. Close it or remove it.",
    "list_ambiguous_columns": (
        "Line {line} (“{text}”) has several parts, and it is not clear which are words. To use one column, add a "
        "header row with “Word” above it. Otherwise put one entry on each line, in double quotes if it has a comma."
    ),
    "list_row_too_wide": (
        "Line {line} (“{text}”) has more cells than the header. "
        "Put double quotes around an entry that has a comma, or give every column a heading."
    ),
    "list_no_role_column": (
        "The header on line {line} (“{text}”) does not say where the roles are. "
        "Head those columns “Role”, or remove all but the locations."
    ),
    "list_no_location_column": (
        "The header on line {line} (“{text}”) does not say where the locations are. Head that column “Location”."
    ),
    "list_markdown_sections": (
        "It is not clear whether headings like “{text}” are locations. "
        "If they are, write each as “Bank:” without the #. If not, remove them."
    ),
    "list_missing_colon": (
        "Line {line} (“{text}”) could be a location or more roles. "
        "Put a colon after a location, and keep all its roles on the same line."
    ),
    "list_two_colons": (
        "Line {line} (“{text}”) has more than one colon. "
        "Give each location its own line, and put double quotes around a name that has a colon."
    ),
    "list_roles_without_location": "The role “{text}” has no location. Name its location, or remove it.",
    "list_json_broken": (
        "That JSON is broken at line {line}, column {column}. "
        "Look there for a missing or extra comma, or for quotes that are not straight double ones."
    ),
    "list_json_cut_short": "That JSON is broken: it stops at line {line} before it is complete. Copy all of it again.",
    "list_json_too_deep": "That JSON is nested more than {limit} levels deep. Keep only the list itself.",
    "list_json_not_words": 'That JSON is not a list of words. Write it like ["lantern", "anchor"].',
    "list_json_not_pack": 'That JSON is not a pack of locations. Write it like {{"Bank": ["Teller"], "Zoo": []}}.',
    "list_json_several_lists": (
        "That JSON holds several lists, such as “{first}” and “{second}”. "
        "Keep only one, or add it to Spyfall if it is a pack of locations."
    ),
    "list_json_several_packs": "That JSON holds several lists, such as “{first}” and “{second}”. Keep only one pack.",
}

_NOTES = {
    "list_assumed_western": (
        "The file is not UTF-8, so it was read as Windows-1252 (Western European). "
        "If “{text}” looks wrong, save it as UTF-8 or paste the text."
    ),
    "list_assumed_unicode": "The file does not name its encoding, and was read as {encoding}.",
    "list_garbled": "“{text}” looks garbled by an earlier save. If so, correct it or save the original as UTF-8.",
    "list_repeat": "{count} repeat was dropped: “{text}”.",
    "list_repeats": "{count} repeats were dropped, such as “{text}”.",
    "list_comments": "Lines that begin with # were left out as comments ({count} like “{text}”).",
    "list_section_headings": (
        "Lines in brackets or ending with a colon were left out as headings ({count} like “{text}”)."
    ),
    "list_markers": "The start of each line was taken for a bullet or a number, so “{text}” was read as “{entry}”.",
    "list_title_rows": "The title “{text}” was left out.",
    "list_total_row": "The last row, “{text}”, was taken for a total and left out.",
    "list_header": "The header “{text}” was left out.",
    "list_column": "The words came from the column “{text}”. The header and the other columns were left out.",
    "list_number_columns": "Columns of numbers were left out.",
    "list_unused_columns": "Columns other than locations and roles were left out: {text}.",
    "list_first_line_kept": "The first line, “{text}”, was kept as an entry. If it is a title, put “# ” before it.",
    "list_lines_kept_whole": "“{text}” was read as one entry. If it is several, put each on its own line.",
    "list_every_cell": (
        "Every part of lines like “{text}” was read as a word. "
        "To use one column, add a header row with “Word” above it."
    ),
    "list_joined_lines": "Quoted text that runs over several lines was read as one entry: “{text}”.",
    "list_rows_as_locations": "Each row was read as a location followed by its roles, starting with “{text}”.",
    "list_no_roles": "No location in this pack has roles. To give some, write lines like “Bank: Teller, Guard”.",
    "list_json_key": "The entries came from “{text}”. The rest of the JSON was left out.",
    "list_json_field": "One field of each JSON object was read, starting with “{text}”. The others were left out.",
    "list_json_key_as_location": "Each key of the JSON was read as a location, including “{text}”.",
}

LIST_SENTENCES: dict[str, str] = _REFUSALS | _NOTES
