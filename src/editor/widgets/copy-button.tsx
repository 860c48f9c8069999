import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { attempt } from "../session.js";

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState<string>();
  const copy = (): unknown =>
    attempt("The browser would not copy it", () =>
      navigator.clipboard.writeText(text).then(() => setCopied(text)),
    );
  return (
    <button className="button primary" onClick={copy}>
      {copied === text ? (
        <>
          <Check size={14} /> Copied
        </>
      ) : (
        <>
          <Copy size={14} /> {label}
        </>
      )}
    </button>
  );
}
