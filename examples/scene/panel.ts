/** What a panel may ask of the scene's page. */
export interface PageActions {
  /** Draws a paused scene again, and rewrites the source. */
  changed(): void;
  /** As `changed`, after a change that acts on births: a paused scene is played again. */
  retuned(): void;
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
  /** What the visitor can copy, by the label of its tab. `JSON` is the effect's file. */
  readonly sources: Readonly<Record<string, () => string>>;
  /** By label. They are read along with the frame's times. */
  counters?(): Record<string, number>;
  /** The address at which the editor opens the effect. */
  editorLink?(): Promise<string>;
}
