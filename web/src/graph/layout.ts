import { graphlib, layout } from "@dagrejs/dagre";

export const nodeSize = { width: 188, height: 62 };

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Each step's top left corner. */
  nodes: Map<string, Point>;
  edges: { from: string; to: string; rework: boolean; path: string }[];
}

export interface Links {
  stepId: string;
  needs: string[];
  reworkTargets: string[];
}

/** Names the box between the ordinary steps and the final ones. No step has this ID. */
export const finallyBox = "";

/** The steps' own links, and a box that follows the last ordinary steps and leads to the first final ones. */
export function linksOf(steps: (Links & { final: boolean })[]): Links[] {
  const links = steps.map(({ stepId, needs, reworkTargets, final }) => ({
    stepId,
    needs: final && needs.length === 0 ? [finallyBox] : needs,
    reworkTargets,
  }));
  const ordinary = steps.filter(({ final }) => !final);
  if (ordinary.length === steps.length) return links;
  const needed = new Set(ordinary.flatMap(({ needs }) => needs));
  const last = ordinary.map(({ stepId }) => stepId).filter((stepId) => !needed.has(stepId));
  return [...links, { stepId: finallyBox, needs: last, reworkTargets: [] }];
}

const margin = 24;
/** How far a rework arrow swings out from the steps. */
const swing = 18;

/** Places the steps in the order of their needs, left to right or top to bottom. */
export function place(steps: Links[], across: boolean): Layout {
  const graph = new graphlib.Graph();
  graph.setGraph({
    rankdir: across ? "LR" : "TB",
    ranksep: across ? 40 : 32,
    nodesep: across ? 24 : 16,
    marginx: margin,
    marginy: across ? margin + swing / 2 : margin,
  });
  // Steps go by index: the library keeps nodes in plain objects, and a step may be called `constructor`.
  const keys = new Map(steps.map((step, index) => [step.stepId, String(index)]));
  const key = (stepId: string) => keys.get(stepId) ?? "";
  for (const step of steps) graph.setNode(key(step.stepId), { ...nodeSize });
  for (const step of steps) for (const need of step.needs) graph.setEdge(key(need), key(step.stepId), {});
  layout(graph);

  const centre = (stepId: string) => graph.node(key(stepId)) as Point;
  const shifted = ({ x, y }: Point, dx: number, dy: number) => ({
    x: x + (dx * nodeSize.width) / 2,
    y: y + (dy * nodeSize.height) / 2,
  });
  const centres = steps.map(({ stepId }) => centre(stepId));
  const [dx, dy] = across ? [1, 0] : [0, 1];

  const edges = steps.flatMap(({ stepId, needs, reworkTargets }) => [
    ...needs.map((need) => {
      const { points } = graph.edge(key(need), key(stepId)) as { points: Point[] };
      // An edge that skips steps keeps the bends that lead it around them.
      const bends = points.length > 3 ? points.slice(2, -2) : [];
      const route = [shifted(centre(need), dx, dy), ...bends, shifted(centre(stepId), -dx, -dy)];
      return { from: need, to: stepId, rework: false, path: curve(route, across) };
    }),
    ...reworkTargets.map((target) => ({
      from: stepId,
      to: target,
      rework: true,
      path: detour(centre(stepId), centre(target), centres, across),
    })),
  ]);

  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  const nodes = new Map(steps.map(({ stepId }) => [stepId, shifted(centre(stepId), -1, -1)]));
  return { width, height, nodes, edges };
}

function curve(route: Point[], across: boolean): string {
  const parts = route.map((to, index) => {
    const from = route[index - 1];
    if (!from) return `M${to.x},${to.y}`;
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
    return across ? `C${x},${from.y} ${x},${to.y} ${to.x},${to.y}` : `C${from.x},${y} ${to.x},${y} ${to.x},${to.y}`;
  });
  return parts.join(" ");
}

/**
 * From a task out to a lane beside the steps, along it, and in to its review, on the side that crosses fewer steps.
 * It starts at the task so that the dashes of arrows to one task coincide.
 */
function detour(review: Point, task: Point, centres: Point[], across: boolean): string {
  const [along, out] = across ? (["x", "y"] as const) : (["y", "x"] as const);
  const half = (across ? nodeSize.height : nodeSize.width) / 2;
  const crossings = (side: number) =>
    centres.filter((at) => [review, task].some((end) => at[along] === end[along] && (at[out] - end[out]) * side > 0))
      .length;
  const side = crossings(-1) < crossings(1) ? -1 : 1;

  const between = centres.filter((at) => at[along] >= task[along] && at[along] <= review[along]);
  const lane = side * (Math.max(...between.map((at) => side * at[out])) + half + swing);
  const radius = 8;
  const bend = lane - side * radius;
  const at = (a: number, o: number) => (across ? `${a},${o}` : `${o},${a}`);
  const [from, to] = [task[along], review[along]];
  return [
    `M${at(from, task[out] + side * half)} L${at(from, bend)} Q${at(from, lane)} ${at(from + radius, lane)}`,
    `L${at(to - radius, lane)} Q${at(to, lane)} ${at(to, bend)} L${at(to, review[out] + side * half)}`,
  ].join(" ");
}
