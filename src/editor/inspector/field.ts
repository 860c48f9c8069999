import type { Json, Path } from "../document/json.js";
import type { Form, FormOf } from "../schema/form.js";

/** `isTyping` joins the edit to those just before it in the same place, as one step of undo. */
export type OnChange = (value: Json | undefined, isTyping?: boolean) => void;

/** What every control is given. */
export interface Field<Is extends Form["is"] = Form["is"]> {
  form: FormOf<Is>;
  /** The file's, or else the default. It fits the form. */
  value: Json | undefined;
  path: Path;
  label: string;
  unit?: string;
  onChange: OnChange;
}
