// The picture: the board with its hotspots, and the dice and cards that are cut out of it.

import { Camera } from "./camera.js";
import { blobUrl, byId, html, svg } from "./elements.js";

const board = byId("board"), tip = byId("tip");

function boxAround(outline) {
  const xs = outline.map(([x]) => x), ys = outline.map(([, y]) => y);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export class Picture {
  name = "";
  #image = null;
  #hotspots = new Map();

  // `onTap` and `describe` get the hotspots under the finger, the topmost first.
  constructor({ onTap, describe }) {
    this.onTap = onTap;
    this.describe = describe;
    this.camera = new Camera(board, {
      onTap: (event) => onTap(this.#under(event)) || this.#tell(event),
      onHold: (event) => this.#tell(event),
    });
    const [closer, further, whole] = byId("zoom").children;
    closer.onclick = () => this.camera.zoom(1.5);
    further.onclick = () => this.camera.zoom(1 / 1.5);
    whole.onclick = () => this.camera.whole();
    byId("table").onpointermove = (event) =>
      event.pointerType === "mouse" && !event.buttons && this.#tell(event);
    byId("table").onpointerleave = (event) => tip.hidden ||= event.pointerType === "mouse";
    addEventListener("pointerdown", () => tip.hidden = true, true);
    addEventListener("keydown", (event) => tip.hidden ||= event.key === "Escape");
  }

  // Done before anything is shown, so that words and picture change together.
  async load(picture) {
    if (!picture?.data) return;
    const image = html("img", { src: blobUrl(picture.data) });
    await image.decode().catch(() => {});
    if (this.#image) URL.revokeObjectURL(this.#image.src);
    [this.#image, this.name] = [image, picture.name];
  }

  show(picture, howToMove) {
    tip.hidden = true;
    byId("table").hidden = !picture;
    this.#hotspots.clear();
    for (const id of ["board", "dice", "hand"]) byId(id).replaceChildren();
    if (!picture) return;
    const bounds = picture.board ?? [0, 0, this.#image.naturalWidth, this.#image.naturalHeight];
    board.ariaLabel = `${picture.alt} ${howToMove}`;
    board.append(this.#cutOut(bounds, { width: bounds[2], height: bounds[3] }));
    for (const hotspot of picture.hotspots) {
      const element = hotspot.area === "board"
        ? svg("polygon", { points: hotspot.outline })
        : this.#apart(hotspot);
      element.dataset.name = hotspot.name;
      element.classList.toggle("has-menu", Boolean(hotspot.menu));
      this.#hotspots.set(element, hotspot);
      byId(hotspot.area).append(element);
    }
    byId("dice").classList.toggle("falling", Boolean(picture.data));
    this.camera.look(bounds, picture.focus);
  }

  mark(className, names) {
    for (const [element, { name }] of this.#hotspots) {
      element.classList.toggle(className, names.includes(name));
    }
  }

  #cutOut([left, top, right, bottom], size = {}) {
    const { src: href, naturalWidth: width, naturalHeight: height } = this.#image;
    const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
    return svg("svg", { viewBox, "aria-hidden": true, ...size }, svg("image", { href, width, height }));
  }

  #apart(hotspot) {
    const face = this.#cutOut(boxAround(hotspot.outline));
    if (hotspot.area === "dice") return face;
    const card = html("button", { type: "button", ariaLabel: hotspot.contents }, face);
    const tell = () => {
      const box = card.getBoundingClientRect();
      this.#tell({ clientX: box.left + box.width / 2, clientY: box.top + 8 });
    };
    card.onclick = () => this.onTap([hotspot]) || tell();
    card.onfocus = () => card.matches(":focus-visible") && tell();
    card.oncontextmenu = (event) => {
      event.preventDefault();
      tell();
    };
    return card;
  }

  #under({ clientX, clientY }) {
    return document.elementsFromPoint(clientX, clientY).map((each) => this.#hotspots.get(each)).filter(
      Boolean,
    );
  }

  #tell(at) {
    tip.textContent = this.describe(this.#under(at));
    tip.hidden = !tip.textContent;
    const above = at.clientY - tip.offsetHeight - 36;
    tip.style.top = `${above > 0 ? above : at.clientY + 36}px`;
    tip.style.left = `${
      Math.max(4, Math.min(at.clientX - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 4))
    }px`;
  }
}
