import { Bot, Clock, RadioTower, Stamp, UserRound, Workflow, type LucideIcon } from "lucide-react";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { ChildCountsFragment, GraphStepFragment, StepRunStatus, StepType } from "../api/generated";
import { lookOf } from "../ui/Status";
import { label } from "../ui/words";
import { ChildMeter } from "./ChildMeter";
import { finallyBox, linksOf, nodeSize, place, type Links } from "./layout";

export interface GraphNode {
  definition: GraphStepFragment;
  /** Absent where a definition is drawn rather than a run. */
  state?: { status: StepRunStatus | "STUCK"; round: number; childProgress: ChildCountsFragment | null };
}

interface Props {
  nodes: GraphNode[];
  selected?: string;
  onSelect: (stepId: string) => void;
}

/** The smallest scale at which the text still reads well. Beyond it, the graph turns or scrolls. */
const leastScale = 0.78;

/** The steps as buttons in definition order, joined by their needs. It runs across if that fits, and else down. */
export function StepGraph({ nodes, selected, onSelect }: Props) {
  const arrow = useId();
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(Infinity);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    setRoom(element.offsetWidth);
    const observer = new ResizeObserver(() => setRoom(element.offsetWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // As text, so that a change of status does not lay the graph out again.
  const links = JSON.stringify(linksOf(nodes.map(({ definition }) => definition)));
  const across = useMemo(() => place(JSON.parse(links) as Links[], true), [links]);
  // A long workflow on a wide screen scrolls sideways rather than fill the page.
  const fits = across.width * leastScale <= room || room > 800;
  const layout = useMemo(() => (fits ? across : place(JSON.parse(links) as Links[], false)), [fits, across, links]);
  const scale = Math.max(leastScale, Math.min(1, room / layout.width));

  // In a graph that scrolls, the selected step comes into view. The page itself stays where it is.
  const current = selected === undefined ? undefined : layout.nodes.get(selected);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !current) return;
    const centred = (start: number, size: number, scrolled: number, seen: number) =>
      start * scale >= scrolled && (start + size) * scale <= scrolled + seen
        ? scrolled
        : (start + size / 2) * scale - seen / 2;
    element.scrollTo(
      centred(current.x, nodeSize.width, element.scrollLeft, element.clientWidth),
      centred(current.y, nodeSize.height, element.scrollTop, element.clientHeight),
    );
  }, [current, scale]);

  const box = layout.nodes.get(finallyBox);

  return (
    <div ref={frame} className="graph" role="group" aria-label="Steps">
      <div className="graph-canvas" style={{ width: layout.width, height: layout.height, zoom: scale }}>
        <svg width={layout.width} height={layout.height} aria-hidden>
          <marker
            id={arrow}
            viewBox="0 0 8 8"
            refX="7.5"
            refY="4"
            markerWidth="5"
            markerHeight="5"
            orient="auto-start-reverse"
          >
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {layout.edges.map(({ from, to, rework, path }) => (
            <path
              key={`${from} ${to}`}
              className={rework ? "edge rework" : "edge"}
              d={path}
              {...{ [rework ? "markerStart" : "markerEnd"]: `url(#${arrow})` }}
            />
          ))}
        </svg>
        {box && (
          <div className="node finally" style={{ left: box.x, top: box.y, ...nodeSize }} aria-hidden>
            <span className="node-text">
              <strong>Finally</strong> <span className="muted small">however those steps end</span>
            </span>
          </div>
        )}
        {nodes.map((node) => {
          const { stepId } = node.definition;
          const at = layout.nodes.get(stepId);
          return (
            <button
              key={stepId}
              type="button"
              className={`node ${node.state ? lookOf(node.state.status)[0] : "neutral"}`}
              style={{ left: at?.x, top: at?.y, ...nodeSize }}
              title={stepId}
              aria-current={stepId === selected ? "step" : undefined}
              onClick={() => onSelect(stepId)}
            >
              <NodeText {...node} />
            </button>
          );
        })}
      </div>
    </div>
  );
}

const icons: Partial<Record<StepType, LucideIcon>> = {
  HUMAN_TASK: UserRound,
  REVIEW: Stamp,
  SIGNAL: RadioTower,
  DELAY: Clock,
  WORKFLOW: Workflow,
};

function NodeText({ definition, state }: GraphNode) {
  const { stepId, type, needs, when, target, reworkTargets, final, undoes, workflowKey } = definition;
  const kindIcon = icons[type] ?? Bot;
  const waits = type === "SIGNAL" || type === "DELAY";
  const [, Icon] = state ? lookOf(state.status) : [undefined, kindIcon];
  const children = state?.childProgress;
  const batch = children && children.total > 1 ? children : undefined;
  const details = state
    ? [
        label(state.status),
        waits && label(type),
        batch ? `${batch.succeeded + batch.failed}/${batch.total}` : workflowKey,
        state.round > 1 && `round ${state.round}`,
      ]
    : [workflowKey ?? target?.name ?? label(type), undoes ? "undo" : when && "conditional"];
  return (
    <>
      <span className="node-icon">
        <Icon />
      </span>
      <span className="node-text">
        <strong className="truncate">{stepId}</strong>{" "}
        <span className="truncate muted small">{details.filter(Boolean).join(" · ")}</span>
        {batch && <ChildMeter counts={batch} />}
      </span>
      <span className="visually-hidden">
        {workflowKey && `, runs the workflow ${workflowKey}`}
        {final && ", under finally"}
        {undoes && `, undoes ${undoes}`}
        {needs.length > 0 && `, after ${needs.join(" and ")}`}
        {reworkTargets.length > 0 && `, can send ${reworkTargets.join(" and ")} back`}
      </span>
    </>
  );
}
