"""What was left out of a list, or assumed in reading it."""

from app.sentences import Sentence, _, ngettext

_LEFT_OUT = _("Left out: “%(text)s”.")
_REPEATS = ngettext("%(count)s repeat was dropped: “%(text)s”.", "%(count)s repeats were dropped: “%(text)s”.", "count")
_HEADINGS = _("Comments or headings were left out: “%(text)s”.")
_WHOLE = _("“%(text)s” was kept in one piece.")
_ONE_FIELD = _("Only part of the JSON was read: “%(text)s”.")

NOTES: dict[str, Sentence] = {
    "list_assumed_encoding": _("The file was read as %(encoding)s. If “%(text)s” looks wrong, save it as UTF-8."),
    "list_garbled": _("“%(text)s” looks garbled. If it is, correct it or save the original as UTF-8."),
    "list_repeats": _REPEATS,
    "list_comments": _HEADINGS,
    "list_markers": _("Numbering was left out, so “%(text)s” was read as “%(entry)s”."),
    "list_title_rows": _("The title “%(text)s” was left out."),
    "list_header": _("The header “%(text)s” was left out."),
    "list_unused_columns": _("The other columns were left out: “%(text)s”."),
    "list_other_sheets": _("The other sheets were left out: “%(text)s”."),
    "list_left_out": _LEFT_OUT,
    "list_first_line_kept": _("“%(text)s” was kept in the list. If it is a title, put “# ” before it."),
    "list_lines_kept_whole": _WHOLE,
    "list_every_cell": _("Every part of lines like “%(text)s” was read as a word."),
    "list_rows_as_locations": _("Each row was read as a location and its roles, starting with “%(text)s”."),
    "list_no_roles": _("No location has roles. To give some, write lines like “Bank: Teller, Guard”."),
    # Only in lists that version 1.0 stored.
    "list_assumed_western": _("The file was read as Windows-1252. If “%(text)s” looks wrong, save it as UTF-8."),
    "list_assumed_unicode": _("The file was read as %(encoding)s."),
    "list_repeat": _REPEATS,
    "list_section_headings": _HEADINGS,
    "list_total_row": _LEFT_OUT,
    "list_column": _("Only the column “%(text)s” was read."),
    "list_number_columns": _("Columns of numbers were left out."),
    "list_joined_lines": _WHOLE,
    "list_json_key": _ONE_FIELD,
    "list_json_field": _ONE_FIELD,
    "list_json_key_as_location": _WHOLE,
}
