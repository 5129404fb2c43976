"""Word lists and location packs: reading the files people save, and the lists a server offers."""
