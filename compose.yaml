# docs/operating.md says how to use this.
services:
  fieldpost:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    # It passes signals on, and clears away worker processes that have ended.
    init: true
    # The bot finishes what is under way before it stops.
    stop_grace_period: 45s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # The health check is the image's own.
    # For a Telegram webhook, set TELEGRAM_WEBHOOK_LISTEN=0.0.0.0:8080 and add:
    # ports: ["127.0.0.1:8080:8080"]

volumes:
  data:
