// Fails the build if a force's op asks for an operand that neither its entry in the table nor the compiler has.
import { problemWithForce } from "../src/compiler/step/force-op.js";
import { opOf } from "../src/compiler/step/forces.js";
import { behavior } from "../src/format/table/behaviors.js";

for (const type of Object.keys(behavior.variants)) {
  for (const op of [opOf(type, 2), opOf(type, 3)]) {
    const problem = op && problemWithForce(type, op);
    if (problem) throw new Error(`The force "${type}" cannot be compiled: ${problem}.`);
  }
}
