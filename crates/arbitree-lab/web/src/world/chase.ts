import { BrickWall, Eraser, Skull } from "lucide-react";
import { edit, type Art } from "./art";
import { along, distance, shade, type Point } from "./pen";

interface Scenery {
  size: Point;
  tiles: Point;
  tile_size: number;
  radius: Record<string, number>;
  obstacles: Point[];
}

interface Frame {
  boids: { agent: number; role: string; color: string; position: Point; heading: number }[];
  paths: { agent: number; target: Point; points: Point[] }[];
}

/** The tiles under a stroke of the brush. */
function tilesAlong(from: Point, to: Point, { tile_size, tiles }: Scenery): Point[] {
  const steps = Math.ceil((2 * distance(from, to)) / tile_size) + 1;
  const tile = (axis: 0 | 1, part: number) =>
    Math.min(tiles[axis] - 1, Math.floor((from[axis] + (to[axis] - from[axis]) * part) / tile_size));
  return Array.from({ length: steps + 1 }, (_, step) => [tile(0, step / steps), tile(1, step / steps)]);
}

export const chase: Art<Scenery, Frame> = {
  size: ({ size }) => size,

  drawGround(pen, { size, tile_size, obstacles }) {
    pen.floor(size, tile_size);
    pen.canvas.fillStyle = pen.palette.wall;
    const side = tile_size - pen.pixel;
    for (const [x, y] of obstacles)
      pen.canvas.fillRect(x * tile_size + pen.pixel, y * tile_size + pen.pixel, side, side);
  },

  drawActors(pen, { radius }, { boids, paths }, { ghost, selected }) {
    for (const { agent, target, points } of ghost ? [] : paths) {
      const boid = boids.find((boid) => boid.agent === agent);
      if (!boid || (paths.length > 8 && agent !== selected)) continue;
      pen.faded(0.75, () => {
        pen.dashed(() => pen.line([boid.position, ...points], shade(boid.color)));
        pen.ring(target, 6 * pen.pixel, shade(boid.color));
        pen.disc(target, 2 * pen.pixel, shade(boid.color));
      });
    }
    // Boids are drawn larger than life where they would be lost on the map.
    const least = (boids.length > 20 ? 2.8 : 6) * pen.pixel;
    for (const { position, heading, role, color } of boids) {
      const size = Math.max(least, radius[role] ?? 0) * (role === "predator" ? 1.25 : 1);
      const corner = (turn: number, reach: number) => along(position, heading + turn, size * reach);
      pen.shape([corner(0, 1.5), corner(2.45, 1.2), corner(Math.PI, 0.4), corner(-2.45, 1.2)], shade(color));
    }
  },

  bodies: ({ radius }, { boids }) =>
    boids.map(({ agent, position, role, color }) => ({
      agent,
      position,
      radius: 1.8 * (radius[role] ?? 0),
      colour: shade(color),
    })),

  tools: [
    {
      label: "Draw obstacles",
      icon: BrickWall,
      stroke: "brush",
      order: (from, to, scenery) => edit({ add_obstacles: tilesAlong(from, to, scenery) }),
    },
    {
      label: "Erase obstacles",
      icon: Eraser,
      stroke: "brush",
      order: (from, to, scenery) => edit({ remove_obstacles: tilesAlong(from, to, scenery) }),
    },
    {
      label: "Place a monster",
      icon: Skull,
      stroke: "click",
      order: (position) => ({ do: "spawn", brain: "monster", part: { role: "predator", position } }),
    },
  ],

  score: { name: "score" },
};
