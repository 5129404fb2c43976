"""The socket and the long-poll: two loops that send a phone the latest screen."""
