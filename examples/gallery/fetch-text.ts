export async function fetchText(url: URL): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname}: expected a file, found HTTP ${response.status}.`);
  return response.text();
}
