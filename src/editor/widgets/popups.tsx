import { Check, X } from "lucide-react";
import { Dialog, DropdownMenu, Popover } from "radix-ui";
import { Fragment, useRef, type ReactNode } from "react";
import { useSession } from "../session.js";
import { IconButton } from "./buttons.js";

export interface MenuItem {
  label: string;
  run(): void;
  icon?: ReactNode;
  checked?: boolean;
  help?: string;
}

function Items({ items }: { items: () => MenuItem[][] }): ReactNode {
  return items()
    .filter((group) => group.length)
    .map((group, index) => (
      <Fragment key={index}>
        {index > 0 && <DropdownMenu.Separator className="separator" />}
        {group.map(({ label, run, icon, checked, help }) => (
          <DropdownMenu.Item key={label} className="item" title={help} onSelect={run}>
            <i>{checked ? <Check size={13} /> : icon}</i>
            {label}
          </DropdownMenu.Item>
        ))}
      </Fragment>
    ));
}

/** `items` gives groups, which are parted by lines. The child opens it. */
export function Menu({ items, children }: { items: () => MenuItem[][]; children: ReactNode }): ReactNode {
  const isByPointer = useRef(false);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        asChild
        onPointerDown={() => (isByPointer.current = true)}
        onKeyDown={() => (isByPointer.current = false)}
      >
        {children}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup menu"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // With the focus back on its button, Space would open it again in place of playing.
          onCloseAutoFocus={(event) => isByPointer.current && event.preventDefault()}
        >
          <Items items={items} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function Popup({
  label,
  trigger,
  children,
}: {
  label: string;
  trigger: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>{trigger}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popup sheet" aria-label={label} sideOffset={6} collisionPadding={8}>
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export const closeDialog = (): void => useSession.setState({ dialog: undefined });

export function Modal({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="shade" />
        <Dialog.Content className="popup dialog" data-wide={wide} aria-describedby={undefined}>
          <Dialog.Title>{title}</Dialog.Title>
          <div className="body">{children}</div>
          <IconButton icon={X} label="Close" onClick={closeDialog} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
