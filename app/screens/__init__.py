"""Room + viewer -> exactly what that viewer may see. A field that no view copies stays secret."""
