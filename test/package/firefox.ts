import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const firefox = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["firefox", "firefox-esr"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** All but loopback goes to a proxy that is the page's own server, so that Firefox calls nobody else. */
function preferences({ hostname, port }) {
  const values = {
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.failover_direct": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disablePrefetch": true,
    "datareporting.policy.dataSubmissionEnabled": false,
  };
  return Object.entries(values)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`)
    .join("\n");
}

/** Opens a page with no driver. The function that it returns closes the browser. */
export function openInFirefox(url) {
  const profile = mkdtempSync(join(tmpdir(), "sparkdrift-firefox-"));
  writeFileSync(join(profile, "user.js"), preferences(new URL(url)));
  const child = spawn(firefox, ["--headless", "--no-remote", "--profile", profile, url], {
    stdio: "ignore",
    env: { ...process.env, HOME: profile },
  });
  const ended = new Promise((resolve) => child.on("exit", resolve));
  return async () => {
    child.kill();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  };
}
