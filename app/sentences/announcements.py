ANNOUNCEMENTS: dict[str, str] = {}
