export type Point = [number, number];

const COLOURS = [
  "ground",
  "grid",
  "wall",
  "wall-edge",
  "fog",
  "text",
  "muted",
  "accent",
  "warning",
  "success",
  "failure",
  "line",
  "line-strong",
] as const;
export type Palette = Record<(typeof COLOURS)[number], string>;

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)])) as Palette;
}

/** The colours that worlds name, in shades that read well on both themes. Any other is used as it is. */
const SHADES = new Map(
  Object.entries({
    red: "#ee5a5f",
    crimson: "#ee5a5f",
    blue: "#3f8df5",
    steelblue: "#4a9df0",
    green: "#2fb574",
    yellow: "#d9ae0b",
    orange: "#f5872e",
    purple: "#a56be8",
    cyan: "#1fb6cc",
    magenta: "#e05cc0",
  }),
);

export function shade(colour: string | null | undefined): string {
  return SHADES.get(colour ?? "") ?? colour ?? "#8385f0";
}

export function along([x, y]: Point, angle: number, distance: number): Point {
  return [x + Math.cos(angle) * distance, y + Math.sin(angle) * distance];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Draws in a world's own units. */
export class Pen {
  constructor(
    readonly canvas: CanvasRenderingContext2D,
    readonly palette: Palette,
    /** The length of a screen pixel in the world. */
    readonly pixel: number,
  ) {
    canvas.lineCap = "round";
    canvas.lineJoin = "round";
  }

  /** Draws with the origin at `position`, and +x along `angle`. */
  at(position: Point, angle: number, draw: () => void) {
    this.canvas.save();
    this.canvas.translate(...position);
    this.canvas.rotate(angle);
    draw();
    this.canvas.restore();
  }

  faded(alpha: number, draw: () => void) {
    const before = this.canvas.globalAlpha;
    this.canvas.globalAlpha *= alpha;
    draw();
    this.canvas.globalAlpha = before;
  }

  dashed(draw: () => void) {
    this.canvas.setLineDash([4 * this.pixel, 5 * this.pixel]);
    draw();
    this.canvas.setLineDash([]);
  }

  box(x: number, y: number, width: number, height: number, colour: string | CanvasGradient, radius = 0) {
    this.canvas.beginPath();
    this.canvas.roundRect(x, y, width, height, radius);
    this.fill(colour);
  }

  disc(centre: Point, radius: number, colour: string) {
    this.canvas.beginPath();
    this.canvas.arc(...centre, radius, 0, 2 * Math.PI);
    this.fill(colour);
  }

  ring(centre: Point, radius: number, colour: string, pixels = 1.5) {
    this.canvas.beginPath();
    this.canvas.arc(...centre, radius, 0, 2 * Math.PI);
    this.stroke(colour, pixels);
  }

  line(points: Point[], colour: string, pixels = 1.5) {
    this.canvas.beginPath();
    this.trace(points);
    this.stroke(colour, pixels);
  }

  shape(points: Point[], colour: string) {
    this.canvas.beginPath();
    this.trace(points);
    this.fill(colour);
  }

  /** The ground, with lines every `step` unless they would crowd. */
  floor([width, height]: Point, step: number) {
    this.box(0, 0, width, height, this.palette.ground);
    if (step < 6 * this.pixel) return;
    this.canvas.fillStyle = this.palette.grid;
    for (let x = step; x < width; x += step) this.canvas.fillRect(x, 0, this.pixel, height);
    for (let y = step; y < height; y += step) this.canvas.fillRect(0, y, width, this.pixel);
  }

  label(text: string, [x, y]: Point, colour: string) {
    this.at([x, y], 0, () => {
      this.canvas.scale(this.pixel, this.pixel);
      this.canvas.font = '550 11px "Inter Variable", sans-serif';
      this.canvas.textAlign = "center";
      this.canvas.fillStyle = colour;
      this.canvas.fillText(text, 0, 0);
    });
  }

  /** Adds a run of points to the current path. */
  trace(points: Point[]) {
    points.forEach((point, index) => (index ? this.canvas.lineTo(...point) : this.canvas.moveTo(...point)));
  }

  fill(colour: string | CanvasGradient, rule?: CanvasFillRule) {
    this.canvas.fillStyle = colour;
    this.canvas.fill(rule);
  }

  stroke(colour: string, pixels: number) {
    this.canvas.strokeStyle = colour;
    this.canvas.lineWidth = pixels * this.pixel;
    this.canvas.stroke();
  }
}
