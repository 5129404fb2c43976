# Castlefall behind Caddy, which gets the certificate. Put DOMAIN=games.example.org in .env, beside this file.
name: castlefall

services:
  castlefall:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      CASTLEFALL_PROXIES: "1"
      CASTLEFALL_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name that players will open}
    volumes:
      - data:/data
    cap_drop: [ALL]
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
