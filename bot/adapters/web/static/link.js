// Talking to the bot, as the person whom the link names.

// Telegram adds its launch data to the link's own fragment.
const fromAddress = () => new URLSearchParams(location.hash.slice(1).replace("?", "&"));

// The link leaves the address bar, so that it is not shared or bookmarked by mistake.
function takeLink() {
  if (!fromAddress().has("link")) return new URLSearchParams(history.state ?? "");
  const link = fromAddress();
  history.replaceState(link.toString(), "", location.pathname);
  return link;
}

const link = takeLink();
addEventListener("hashchange", () => location.reload());

export const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));

// One name for a tap however often it is sent, so that the bot applies it once.
export const newTapId = () => crypto.randomUUID().replaceAll("-", "");

// Tries until the bot answers. `onLost` is called at each failure.
export async function ask(route, body, onLost) {
  for (let seconds = 0.5;; seconds = Math.min(2 * seconds, 8)) {
    try {
      const response = await fetch(route, {
        method: "POST",
        body: body instanceof Blob ? body : JSON.stringify(body),
        headers: {
          "Authorization": `Bearer ${encodeURIComponent(link.get("link") ?? "")}`,
          "Telegram-Launch": link.get("tgWebAppData") ?? "",
        },
        signal: AbortSignal.timeout(90_000),
      });
      if (response.status < 500) return { status: response.status, ...await answerOf(response) };
    } catch {
      // The network, a proxy or the bot is down.
    }
    onLost();
    await pause(seconds);
  }
}

async function answerOf(response) {
  const ours = response.headers.get("Content-Type")?.startsWith("application/json");
  return ours ? await response.json() : { notice: `${response.status} ${response.statusText}` };
}

// A Mini App opens at half height, and closes when the board is dragged down, unless told otherwise.
export function greetTelegram() {
  const events = {
    web_app_ready: {},
    web_app_expand: {},
    web_app_setup_swipe_behavior: { allow_vertical_swipe: false },
  };
  for (const [eventType, eventData] of Object.entries(events)) {
    globalThis.TelegramWebviewProxy?.postEvent(eventType, JSON.stringify(eventData));
    if (parent !== self) {
      parent.postMessage(JSON.stringify({ eventType, eventData }), "https://web.telegram.org");
    }
  }
}
