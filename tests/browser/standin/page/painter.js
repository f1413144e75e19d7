// Paints the map, for screenshots. No test's verdict depends on a pixel.
import { shownEffects } from "./actors.js";
import { camera, canvas } from "./canvas.js";
import { PIXI, SHAPES, stage, touch, visibleObjects } from "./pixi.js";

const FLOORS = {
  dark: { floor: "#35322e", grid: "#ffffff17", wall: "#b9ad94" },
  light: { floor: "#e4dac3", grid: "#00000020", wall: "#5b4f3b" },
};
const FONT = '"Liberation Sans", Arial, sans-serif';

const board = document.querySelector("#board");
const pen = board.getContext("2d");
const images = new Map();
let frame = 0;

const css = (color) =>
  typeof color === "number" ? `#${color.toString(16).padStart(6, "0")}` : color;

function image(src) {
  if (!images.has(src)) images.set(src, Object.assign(new Image(), { src, onload: touch }));
  return images.get(src);
}

function shape(trace, { fill, line }) {
  pen.beginPath();
  trace();
  if (fill) {
    Object.assign(pen, { fillStyle: css(fill.color), globalAlpha: fill.alpha ?? 1 }).fill();
  }
  if (line?.width) {
    const { color, width, alpha = 1 } = line;
    Object.assign(pen, { strokeStyle: css(color), lineWidth: width, globalAlpha: alpha }).stroke();
  }
  pen.globalAlpha = 1;
}

const circle = (x, y, radius, style) => shape(() => pen.arc(x, y, radius, 0, 2 * Math.PI), style);
const box = (bounds, color) => shape(() => pen.roundRect(...bounds, 4), { fill: { color } });
const polyline = (points, line) =>
  shape(() => points.forEach((point) => pen.lineTo(...point)), { line });

function text(words, at, style, anchor = { x: 0.5, y: 0.5 }) {
  const { fontSize = 26, fontWeight = "normal", fill = "#000", stroke, strokeThickness } = style;
  const size = parseFloat(fontSize);
  Object.assign(pen, { font: `${fontWeight} ${size}px ${FONT}`, textBaseline: "middle" });
  const corner = [at.x - anchor.x * pen.measureText(words).width, at.y + (0.5 - anchor.y) * size];
  if (strokeThickness) {
    Object.assign(pen, { strokeStyle: css(stroke ?? 0), lineWidth: strokeThickness });
    pen.strokeText(words, ...corner);
  }
  Object.assign(pen, { fillStyle: css(fill) }).fillText(words, ...corner);
}

function paintFloor({ grid, width, height, walls }, colors) {
  box([0, 0, width, height], colors.floor);
  const line = { color: colors.grid, width: 2 };
  if (grid.isSquare) {
    for (let x = 0; x < width; x += grid.size)
      polyline(
        [
          [x, 0],
          [x, height],
        ],
        line,
      );
    for (let y = 0; y < height; y += grid.size)
      polyline(
        [
          [0, y],
          [width, y],
        ],
        line,
      );
  }
  for (let i = 0; grid.isHexagonal && (0.75 * i + 1) * grid.sizeY <= height; i++) {
    for (let j = 0; (j + 1 + (i % 2) / 2) * grid.size <= width; j++) {
      const { x, y } = grid.getCenterPoint({ i, j });
      const angles = Array.from({ length: 7 }, (_, corner) => (corner * Math.PI) / 3);
      const radius = grid.sizeY / 2;
      polyline(
        angles.map((a) => [x + radius * Math.sin(a), y + radius * Math.cos(a)]),
        line,
      );
    }
  }
  for (const { c, door } of walls) {
    polyline([c.slice(0, 2), c.slice(2)], { color: door ? "#a0672f" : colors.wall, width: 10 });
  }
}

function paintToken(token) {
  const { center, document: doc } = token;
  const radius = 0.43 * doc.getSize().width;
  const targeted = game.user.targets.has(token);
  const ring = token.controlled ? "#ff9829" : targeted ? "#f0453a" : "#16130f";
  circle(center.x, center.y, radius, {
    fill: { color: doc.hasPlayerOwner ? "#3d6f9e" : "#8a4636", alpha: doc.hidden ? 0.4 : 1 },
    line: { color: ring, width: 5 },
  });
  text([...token.name][0] ?? "", center, { fontSize: radius, fontWeight: "bold", fill: "#f4ecd8" });
}

function paintLabels({ name, actor, center, document: doc, isOwner }) {
  const { width, height } = doc.getSize();
  const outlined = { fill: "#fff", stroke: "#16130f", strokeThickness: 4 };
  text(name, { x: center.x, y: doc.y + height + 12 }, { ...outlined, fontSize: 19 });
  const bar = doc.getBarAttribute("bar1");
  if (isOwner && bar?.type === "bar") {
    const [x, y, length] = [doc.x + 14, doc.y + height - 17, width - 28];
    const share = Math.min(Math.max(bar.value / bar.max || 0, 0), 1);
    box([x, y, length, 16], "#16130f");
    box([x, y, share * length, 16], `hsl(${120 * share} 55% 36%)`);
    text(`${bar.value} / ${bar.max}`, { x: center.x, y: y + 9 }, { fontSize: 15, fill: "#fff" });
  }
  shownEffects(actor).forEach(({ img }, n) => {
    const [x, y] = [doc.x + 29 * Math.floor(n / 3), doc.y + 29 * (n % 3)];
    box([x, y, 28, 28], "#16130fd9");
    if (image(img).naturalWidth) pen.drawImage(image(img), x + 2, y + 2, 24, 24);
  });
}

function paintOverlay(object, at) {
  if (object instanceof PIXI.Text) text(object.text, at, object.style, object.anchor);
  pen.translate(at.x, at.y);
  for (const drawn of object[SHAPES] ?? []) {
    if (drawn.center) circle(...drawn.center, drawn.radius, drawn);
    else polyline([drawn.from, drawn.to], drawn.line);
  }
  pen.translate(-at.x, -at.y);
}

function paint() {
  frame = 0;
  if (!board.checkVisibility()) return;
  Object.assign(board, { width: innerWidth, height: innerHeight }); // This clears it.
  if (!canvas.ready) return;
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  pen.setTransform(camera.scale, 0, 0, camera.scale, camera.x, camera.y);
  paintFloor(canvas.scene, FLOORS[document.body.matches(".theme-dark") ? "dark" : "light"]);
  const tokens = canvas.tokens.placeables.filter((token) => token.isVisible);
  tokens.forEach(paintToken);
  tokens.forEach(paintLabels);
  for (const [object, at] of visibleObjects(canvas.controls)) paintOverlay(object, at);
}

stage.addEventListener("change", () => (frame ||= requestAnimationFrame(paint)));

export async function finishPainting() {
  paint();
  await Promise.allSettled([...images.values()].map((icon) => icon.decode()));
  paint();
}
