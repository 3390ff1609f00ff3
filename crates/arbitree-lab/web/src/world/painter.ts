import { usePicture } from "../connection";
import { useLab } from "../store";
import type { Art, Body } from "./art";
import { distance, Pen, readPalette, type Point } from "./pen";
import { Trails } from "./trails";

const MARGIN = 14;
const MAX_ZOOM = 24;
const TRAIL_TICKS = 120;
const FLASH_TICKS = 14;
const FLASHES: Record<string, number> = { hit: 0.8, ram: 0.5, death: 3, catch: 2 };

/** Draws the session's pictures on a canvas, and turns points on it into points of the world. */
export class Painter {
  /** A line that is being drawn with a tool. */
  sketch: [Point, Point] | null = null;
  private zoom = 1;
  /** How far the view's centre lies from the world's. */
  private shift: Point = [0, 0];
  private palette = readPalette();
  private trails = new Trails();
  private ghostTrails = new Trails();

  constructor(
    private canvas: HTMLCanvasElement,
    private art: Art,
  ) {}

  private view(): { scale: number; origin: Point; size: Point } {
    const size = this.art.size(usePicture.getState().scenery);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const scale =
      this.zoom * Math.max(0.001, Math.min((width - 2 * MARGIN) / size[0], (height - 2 * MARGIN) / size[1]));
    const origin = (room: number, axis: 0 | 1) => Math.round(room / 2 - (size[axis] / 2 + this.shift[axis]) * scale);
    return { scale, size, origin: [origin(width, 0), origin(height, 1)] };
  }

  /** The point of the world under the pointer, or the nearest one. */
  pointAt({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { scale, origin, size } = this.view();
    const { left, top } = this.canvas.getBoundingClientRect();
    const within = (offset: number, axis: 0 | 1) => Math.max(0, Math.min(size[axis], (offset - origin[axis]) / scale));
    return [within(clientX - left, 0), within(clientY - top, 1)];
  }

  bodyAt(point: Point): Body | undefined {
    const { scenery, frame } = usePicture.getState();
    const reach = 14 / this.view().scale;
    const near = this.art.bodies(scenery, frame).filter((body) => distance(body.position, point) < body.radius + reach);
    return near.sort((a, b) => distance(a.position, point) - distance(b.position, point))[0];
  }

  /** Moves the view by screen pixels, as far as it has been zoomed in. */
  pan(x: number, y: number) {
    const { scale, size } = this.view();
    const moved = (by: number, axis: 0 | 1) => {
      const most = (size[axis] / 2) * (1 - 1 / this.zoom);
      return Math.max(-most, Math.min(most, this.shift[axis] - by / scale));
    };
    this.shift = [moved(x, 0), moved(y, 1)];
    this.paint();
  }

  zoomAt(event: WheelEvent) {
    const before = this.pointAt(event);
    this.zoom = Math.max(1, Math.min(MAX_ZOOM, this.zoom * Math.exp(-event.deltaY / 500)));
    const [after, { scale }] = [this.pointAt(event), this.view()];
    this.pan((after[0] - before[0]) * scale, (after[1] - before[1]) * scale);
  }

  retheme() {
    this.palette = readPalette();
    this.paint();
  }

  paint() {
    const { scenery, frame, ghost, tick } = usePicture.getState();
    const { stage, clock } = useLab.getState();
    const context = this.canvas.getContext("2d");
    if (!context || !stage || !frame) return;
    const { art, canvas } = this;
    const { scale, origin, size } = this.view();
    const density = devicePixelRatio;
    const [width, height] = [Math.round(canvas.clientWidth * density), Math.round(canvas.clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    context.reset();
    context.setTransform(scale * density, 0, 0, scale * density, origin[0] * density, origin[1] * density);
    const pen = new Pen(context, this.palette, 1 / scale);
    context.save();
    context.rect(0, 0, ...size);
    context.clip();
    art.drawGround(pen, scenery, frame);
    context.restore();
    context.beginPath();
    context.rect(0, 0, ...size);
    pen.stroke(this.palette["line-strong"], 2);

    const bodies = art.bodies(scenery, frame);
    const since = clock?.fork ?? tick - TRAIL_TICKS;
    this.trails.record(tick, bodies);
    this.ghostTrails.record(tick, ghost ? art.bodies(scenery, ghost) : []);
    if (ghost) {
      pen.faded(0.55, () => pen.dashed(() => this.ghostTrails.draw(pen, since)));
      pen.faded(0.3, () => art.drawActors(pen, scenery, ghost, { ghost: true, selected: null }));
    }
    if (!clock?.fogged) pen.faded(ghost ? 0.6 : 0.25, () => this.trails.draw(pen, since));
    art.drawActors(pen, scenery, frame, { ghost: false, selected: stage.selected });
    this.drawMarks(pen, bodies, tick);
    if (this.sketch) pen.line(this.sketch, this.palette.accent, 5);
  }

  private drawMarks(pen: Pen, bodies: Body[], tick: number) {
    const { stage, marks } = useLab.getState();
    if (!stage || stage.seats.length < 2) return;
    for (const { agent, position, radius } of bodies) {
      const selected = agent === stage.selected;
      const ring = Math.max(radius * 1.3, 12 * pen.pixel);
      if (selected) pen.dashed(() => pen.ring(position, ring, this.palette.accent));
      if (selected || stage.seats.length <= 8) {
        const below: Point = [position[0], position[1] + ring + 13 * pen.pixel];
        pen.label(stage.seats[agent]?.label ?? "", below, selected ? this.palette.text : this.palette.muted);
      }
    }
    for (const mark of marks) {
      const [age, reach] = [(tick - mark.tick) / FLASH_TICKS, FLASHES[mark.kind]];
      if (!reach || age < 0 || age >= 1) continue;
      const place =
        bodies.find(({ agent }) => agent === mark.seat)?.position ??
        (mark.kind === "death" && this.trails.lastPlace(mark.seat));
      const radius = (bodies[0]?.radius ?? 0) * (1 + reach * age);
      if (place) pen.faded(1 - age, () => pen.ring(place, radius, this.palette.warning, 3));
    }
  }
}
