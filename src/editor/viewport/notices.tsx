import { CircleAlert, CircleCheck, Minus, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Effect } from "sparkdrift";
import { unusedKeys } from "../../format/unused-keys.js";
import { problemText, type Problem } from "../document/check.js";
import { parsePath } from "../document/json.js";
import { useDocument } from "../document/store.js";
import { siteOf, texturesOf } from "../preview/playable.js";
import { EFFECT } from "../schema/form.js";
import { dismiss, fold, pick, useSession, wordingOf, type Notice } from "../session.js";
import { IconButton } from "../widgets/buttons.js";

const ICONS = { done: CircleCheck, warning: TriangleAlert, error: CircleAlert };

function reveal({ path }: Problem): void {
  const [first, second] = parsePath(path);
  if (first === undefined || (first === "layers" && second === undefined))
    useSession.setState({ tab: "json" });
  else if (Object.hasOwn(EFFECT.keys, first)) useSession.setState({ tab: "effect", picked: { path } });
  else pick(path);
}

function Card({ notice }: { notice: Notice }): ReactNode {
  const { topic, tone, title, lines = [], actions = {}, lasts } = notice;
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "done" ? "status" : "alert"}>
      <Icon size={15} />
      <div>
        <b>{title}</b>
        {lines.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
      {Object.entries(actions).map(([label, run]) => (
        <button key={label} className="button" onClick={run}>
          {label}
        </button>
      ))}
      {lasts === "state" ? (
        <IconButton icon={Minus} label="Fold away" onClick={() => fold(notice)} />
      ) : (
        <IconButton icon={X} label="Dismiss" onClick={() => dismiss(topic)} />
      )}
    </div>
  );
}

export function Notices(): ReactNode {
  const { problem, good } = useDocument(({ now }) => now);
  const { notices, allowed, folded } = useSession();
  const sites = [...new Set(texturesOf(good).flatMap(({ name }) => siteOf(name) ?? []))].filter(
    (site) => !allowed.includes(site),
  );
  const standing: Notice[] = [];
  if (problem) {
    const lines = [problemText(problem)];
    standing.push({
      topic: "problem",
      tone: "error",
      title: "The last good effect is playing",
      lines,
      actions: { Show: () => reveal(problem) },
    });
  }
  const unused = unusedKeys(good as Effect);
  if (unused.length) {
    standing.push({
      topic: "unused",
      tone: "warning",
      title: unused.length === 1 ? "A key has no effect" : `${unused.length} keys have no effect`,
      lines: unused.map(({ path, message }) => `${path}: ${message}`),
      actions: { Show: () => reveal(unused[0]) },
    });
  }
  if (sites.length) {
    const actions = { "Load them": () => useSession.setState({ allowed: [...allowed, ...sites] }) };
    standing.push({
      topic: "sites",
      tone: "warning",
      title: "Textures from other sites are not loaded",
      lines: sites,
      actions,
    });
  }
  const all = [...standing.map((notice) => ({ ...notice, lasts: "state" as const })), ...notices];
  const shown = all.filter((notice) => !folded.includes(wordingOf(notice)));
  const away = all.length - shown.length;
  return (
    <div className="notices">
      {away > 0 && (
        <button className="button folded" onClick={() => useSession.setState({ folded: [] })}>
          <TriangleAlert size={13} /> {away} {away === 1 ? "notice" : "notices"}
        </button>
      )}
      {shown.map((notice) => (
        <Card key={notice.topic} notice={notice} />
      ))}
    </div>
  );
}
