import type { Change, History, Restore } from "./model.ts";

export interface UndoStack {
  /** What `cg undo` can take back, oldest first. */
  done: Change[];
  /** The undos that `cg redo` can take back, oldest first. */
  undos: Restore[];
  undone: Set<string>;
}

/** As in an editor, undo and redo move through the changes and are not among them. Other restores are. */
export function undoStack({ changes }: History): UndoStack {
  const isMove = (change: Change): boolean => change.kind === "restore" && ["undo", "redo"].includes(change.action);
  const redone = new Set(
    changes.flatMap((change) => (change.kind === "restore" && change.action === "redo" ? change.targets : [])),
  );
  const undos = changes.filter(
    (change): change is Restore => change.kind === "restore" && change.action === "undo" && !redone.has(change.id),
  );
  const undone = new Set(undos.flatMap(({ targets }) => targets));
  return { done: changes.filter((change) => !isMove(change) && !undone.has(change.id)), undos, undone };
}
