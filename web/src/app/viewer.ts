import { createContext } from "react";
import type { Access, ViewerQuery } from "../api/generated";
import { useProvided } from "../ui/useProvided";

export const ViewerContext = createContext<(ViewerQuery["viewer"] & { signOut: () => void }) | null>(null);

/** Lowest first. Each level includes those before it. */
export const accessLevels: readonly Access[] = ["VIEWER", "MEMBER", "EDITOR", "ADMIN"];

/** The signed-in member. `can` only decides what to offer: the server decides what is allowed. */
export function useViewer() {
  const viewer = useProvided(ViewerContext);
  const can = (level: Access) => accessLevels.indexOf(viewer.member.access) >= accessLevels.indexOf(level);
  return { ...viewer, can };
}
