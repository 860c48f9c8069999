import { useEffect, useState, type ReactNode } from "react";
import { problemText } from "../document/check.js";
import { setAt } from "../document/json.js";
import { print, rewrite } from "../document/rewrite.js";
import { current, type Revision } from "../document/store.js";
import { isDrawn, siteOf, texturesOf } from "../preview/playable.js";
import { CopyButton } from "../widgets/copy-button.js";
import { Modal } from "../widgets/popups.js";
import { linkTo } from "./link.js";
import { embed, fetchPicture } from "./pictures.js";

type Shared = Pick<Revision, "text" | "json" | "problem">;

/** A picture on this page's server goes into the link, since no other editor could load it. */
async function share({ text, json, problem }: Shared): Promise<{ link: string; left: string[] }> {
  const left = new Set<string>();
  let whole = json;
  const textures = problem?.offset === undefined ? texturesOf(json) : [];
  for (const { path, name } of textures) {
    if (isDrawn(name) || /^data:/i.test(name)) continue;
    const picture = await fetchPicture(name);
    if (picture) whole = setAt(whole, path, await embed(picture));
    else left.add(`"${name.slice(0, 80)}" ${siteOf(name) ? "is on another site" : "cannot be loaded here"}.`);
  }
  return { link: await linkTo(whole === json ? text : rewrite(text, json, whole)), left: [...left] };
}

function Link({ shared }: { shared: Shared }): ReactNode {
  const [{ link, left }, setResult] = useState({ link: "", left: [] as string[] });
  const [failure, setFailure] = useState<Error>();
  useEffect(() => void share(shared).then(setResult, setFailure), [shared]);
  if (!link) return <p>{failure?.message ?? "Packing…"}</p>;
  const size = `${link.length.toLocaleString("en")} characters`;
  return (
    <>
      <div className="line-up">
        <input aria-label="Link" readOnly value={link} onFocus={(event) => event.target.select()} />
        <CopyButton text={link} label="Copy the link" />
      </div>
      <p>
        {left.length
          ? `The link's ${size} name these pictures, but do not hold them. Drop a picture on the editor to include it.`
          : `The whole effect is in the link's ${size}, and nothing is uploaded.`}
      </p>
      {left.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {["127.0.0.1", "localhost"].includes(location.hostname) && (
        <p>
          This address is on your machine alone. Others open the effect by pasting the link into their own
          editor.
        </p>
      )}
    </>
  );
}

export function LinkDialog(): ReactNode {
  const [now] = useState(current);
  const [shared, setShared] = useState<Shared | undefined>(now.problem ? undefined : now);
  const { good, problem } = now;
  return (
    <Modal title={shared ? "Share by link" : "Share an effect that has an error?"}>
      {shared ? (
        <Link shared={shared} />
      ) : (
        <>
          <p>{problemText(problem!)}</p>
          <div className="line-up choices">
            {Object.keys(good).length > 0 && (
              <button className="button primary" onClick={() => setShared({ text: print(good), json: good })}>
                Share the last good effect
              </button>
            )}
            <button className="button" onClick={() => setShared(now)}>
              Share anyway
            </button>
          </div>
        </>
      )}
    </Modal>
  );
}
