import { createContext, useContext } from "react";
import { useStore, type StoreApi } from "zustand";
import { useShallow } from "zustand/shallow";
import type { Handlers, Look, Zone } from "./model";

export interface GraphState {
  looks: Record<string, Look>;
  selected: string | null;
  handlers: Handlers;
  /** Where what is being dragged would land. */
  target: { id: string; zone: Zone } | null;
}

/** Cards and wires watch their own part of this, so that a tick redraws only those that changed. */
export const GraphContext = createContext<StoreApi<GraphState> | null>(null);

export function useGraph<T>(select: (state: GraphState) => T): T {
  return useStore(useContext(GraphContext) as StoreApi<GraphState>, useShallow(select));
}

export function useLook(id: string): Look {
  return useGraph((state) => state.looks[id] ?? {});
}
