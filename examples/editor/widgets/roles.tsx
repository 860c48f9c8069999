// The icon and colour of each kind of thing. One that is not listed gets a plain one.
import {
  ArrowDownToLine,
  Bird,
  Box,
  CircleDot,
  Droplets,
  Expand,
  Feather,
  Funnel,
  Gauge,
  Magnet,
  Shuffle,
  Sparkle,
  SquareDashed,
  Tornado,
  Waves,
  Wind,
  type LucideIcon,
  type LucideProps,
} from "lucide-react";
import type { ReactNode } from "react";

const FORCE = "#8fb4ff";

const ROLES = new Map<string, [LucideIcon, string]>([
  ["emitter", [Sparkle, "#ffc266"]],
  ["attractor", [Magnet, "#5cc8ff"]],
  ["repeller", [Expand, "#ff7a8a"]],
  ["vortex", [Tornado, "#c49bff"]],
  ["collider", [Box, "#c3cad9"]],
  ["collector", [Funnel, "#5fe3a1"]],
  ["region", [SquareDashed, FORCE]],
  ["gravity", [ArrowDownToLine, FORCE]],
  ["drag", [Feather, FORCE]],
  ["wind", [Wind, FORCE]],
  ["turbulence", [Waves, FORCE]],
  ["wander", [Shuffle, FORCE]],
  ["speedLimit", [Gauge, FORCE]],
  ["flock", [Bird, FORCE]],
  ["fluid", [Droplets, FORCE]],
]);

export const colorOf = (role: string): string => ROLES.get(role)?.[1] ?? FORCE;

export function RoleIcon({ role, ...rest }: LucideProps & { role: string }): ReactNode {
  const Icon = ROLES.get(role)?.[0] ?? CircleDot;
  return <Icon size={14} color={colorOf(role)} {...rest} />;
}

const LAYER_COLORS = ["#ffab5e", "#6cb8ff", "#7ddca4", "#d39bff", "#ff8b9e", "#e8d56a", "#66d9d9"];

export const layerColor = (index: number): string => LAYER_COLORS[index % LAYER_COLORS.length];
