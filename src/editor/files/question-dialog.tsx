import type { ReactNode } from "react";
import { useSession } from "../session.js";
import { closeDialog, Modal } from "../widgets/popups.js";

export function QuestionDialog(): ReactNode {
  const { title, lines, choices } = useSession(({ question }) => question!);
  return (
    <Modal title={title}>
      {lines.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
      <div className="line-up choices">
        {/* The first takes the focus, so Enter does no harm. */}
        <button className="button" onClick={closeDialog}>
          Cancel
        </button>
        {Object.entries(choices).map(([label, choose]) => (
          <button key={label} className="button primary" onClick={choose}>
            {label}
          </button>
        ))}
      </div>
    </Modal>
  );
}
