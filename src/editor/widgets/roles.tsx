// The icon and colour of each kind of thing. Those of behaviours come from their entries in the format's table.
import { CircleDot, Sparkle, SquareDashed, type LucideProps } from "lucide-react";
import type { ReactNode } from "react";
import { BEHAVIOR_ICONS } from "../generated/icons.js";

const FORCE = "#8fb4ff";

const ROLES = new Map(BEHAVIOR_ICONS)
  .set("emitter", { icon: Sparkle, color: "#ffc266" })
  .set("region", { icon: SquareDashed });

export const colorOf = (role: string): string => ROLES.get(role)?.color ?? FORCE;

export function RoleIcon({ role, ...rest }: LucideProps & { role: string }): ReactNode {
  const Icon = ROLES.get(role)?.icon ?? CircleDot;
  return <Icon size={14} color={colorOf(role)} {...rest} />;
}

const LAYER_COLORS = ["#ffab5e", "#6cb8ff", "#7ddca4", "#d39bff", "#ff8b9e", "#e8d56a", "#66d9d9"];

export const layerColor = (index: number): string => LAYER_COLORS[index % LAYER_COLORS.length];
