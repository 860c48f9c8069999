/** What a panel may ask of the scene's page. */
export interface PageActions {
  /** Draws a paused scene again, and rewrites the source. */
  changed(): void;
  /** Runs a scene that has just been restarted ahead to where it opens. */
  restarted(): void;
  resume(): void;
}

/** The part of a scene's page that depends on what plays in it. */
export interface Panel {
  readonly controls: readonly HTMLElement[];
  /** How to act on the canvas, where that is not by steering the camera. */
  readonly hint?: string;
  /** Whether the pointer is the scene's, and so does not steer the camera. */
  readonly takesPointer?: boolean;
  /** A whole module. */
  snippet(): string;
  /** The effect's file, if there is one. */
  json?(): string;
  /** By label. They are read along with the frame's times. */
  counters?(): Record<string, number>;
  /** The address at which the editor opens the effect. */
  editorLink?(): Promise<string>;
}
