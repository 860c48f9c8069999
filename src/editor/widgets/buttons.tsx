import type { LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  /** Its shortcut. */
  keys?: string;
  pressed?: boolean;
}

export function IconButton({
  icon: Icon,
  label,
  keys,
  pressed,
  className = "",
  ...rest
}: IconButtonProps): ReactNode {
  return (
    <Tooltip.Root>
      {/* A tip that opened on focus would swallow the Escape meant for a dialog. */}
      <Tooltip.Trigger asChild onFocus={(event) => event.preventDefault()}>
        <button className={`icon ${className}`} aria-label={label} aria-pressed={pressed} {...rest}>
          <Icon size={15} />
        </button>
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tip" sideOffset={6} collisionPadding={6}>
          {label} {keys && <kbd>{keys}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
