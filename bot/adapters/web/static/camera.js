// Moving about a picture in an SVG: drag, pinch, wheel and keys. It also tells taps from long presses.

const SLOP = 8;
const LONG_PRESS_MS = 450;
// Screen pixels for each of the picture's. Beyond the first it blurs; below the second it is hard to tap.
const CLOSEST = 1.5;
const COMFORTABLE = 0.45;
// A very wide board still gets a window that is tall enough to zoom in.
const FLATTEST = 1.5;
const KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clamp = (value, low, high) => low > high ? (low + high) / 2 : Math.min(high, Math.max(low, value));

export class Camera {
  #bounds = [0, 0, 1, 1];
  #focus = null;
  #view = { x: 0, y: 0, scale: 0 };
  // Once the player has moved it himself, it stays where he put it while that shows the question.
  #steered = false;
  #pointers = new Map();
  #press = null;

  constructor(svg, { onTap, onHold }) {
    this.svg = svg;
    svg.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      svg.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
      this.#endPress();
      if (this.#pointers.size > 1) return;
      const hold = () => this.#endPress() && onHold(event);
      this.#press = { start: event, timer: setTimeout(hold, LONG_PRESS_MS) };
    });
    svg.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel"]) {
      svg.addEventListener(type, (event) => {
        this.#pointers.delete(event.pointerId);
        if (this.#endPress() && type === "pointerup") onTap(event);
      });
    }
    // A tap redraws what is under the finger, and the click that follows must not land there.
    svg.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    svg.addEventListener("contextmenu", (event) => event.preventDefault());
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), event);
    }, { passive: false });
    svg.addEventListener("keydown", (event) => {
      if (event.key in KEYS) this.#pan(...KEYS[event.key].map((step) => 60 * step));
      else if ("+=-".includes(event.key) && !event.ctrlKey) this.zoom(event.key === "-" ? 1 / 1.4 : 1.4);
      else return;
      event.preventDefault();
    });
    new ResizeObserver(() => this.#steered ? this.#apply() : this.look(this.#bounds, this.#focus)).observe(
      svg,
    );
  }

  // Show a new picture, closing in on `focus` where the whole would be too small.
  look(bounds, focus) {
    if (String(bounds) !== String(this.#bounds)) this.#steered = false;
    [this.#bounds, this.#focus] = [bounds, focus];
    this.svg.style.aspectRatio = Math.min((bounds[2] - bounds[0]) / (bounds[3] - bounds[1]), FLATTEST);
    if (this.#steered && this.#shows(focus ?? bounds)) return this.#apply();
    this.#steered = false;
    this.#frame(focus && this.#fitting(bounds) < COMFORTABLE ? focus : bounds);
  }

  whole() {
    this.#steered = true;
    this.#frame(this.#bounds);
  }

  // The point under `at` stays where it is.
  zoom(factor, at) {
    const view = this.#view, box = this.svg.getBoundingClientRect(), least = this.#fitting(this.#bounds);
    const scale = clamp(view.scale * factor, least, Math.max(least, CLOSEST));
    if (at) {
      view.x += (at.clientX - box.left - box.width / 2) * (1 / view.scale - 1 / scale);
      view.y += (at.clientY - box.top - box.height / 2) * (1 / view.scale - 1 / scale);
    }
    view.scale = scale;
    this.#pan(0, 0);
  }

  #endPress() {
    const press = this.#press;
    clearTimeout(press?.timer);
    this.#press = null;
    return press;
  }

  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!before || (this.#press && apart(event, this.#press.start) < SLOP)) return;
    this.#endPress();
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) this.zoom(apart(event, other) / (apart(before, other) || 1), other);
    else this.#pan(event.clientX - before.clientX, event.clientY - before.clientY);
  }

  #pan(right, down) {
    this.#view.x -= right / this.#view.scale;
    this.#view.y -= down / this.#view.scale;
    this.#steered = true;
    this.#apply();
  }

  #fitting([left, top, right, bottom]) {
    return Math.min(this.svg.clientWidth / (right - left), this.svg.clientHeight / (bottom - top), CLOSEST);
  }

  #shows([left, top, right, bottom]) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const holdsMiddle = Math.abs(left + right - 2 * x - width) < width &&
      Math.abs(top + bottom - 2 * y - height) < height;
    return holdsMiddle || !this.#focus;
  }

  #frame(box) {
    this.#view = {
      x: (box[0] + box[2]) / 2,
      y: (box[1] + box[3]) / 2,
      scale: Math.min(this.#fitting(box), COMFORTABLE),
    };
    this.#apply();
  }

  #apply() {
    const view = this.#view, [left, top, right, bottom] = this.#bounds;
    view.scale = Math.max(view.scale, this.#fitting(this.#bounds));
    if (!view.scale) return;
    const width = this.svg.clientWidth / view.scale, height = this.svg.clientHeight / view.scale;
    view.x = clamp(view.x, left + width / 2, right - width / 2);
    view.y = clamp(view.y, top + height / 2, bottom - height / 2);
    this.svg.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  }
}
