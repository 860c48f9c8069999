// Files to and from the user's own machine.

export function chooseFiles(accept = ""): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: !accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...input.files!]);
    input.click();
  });
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function dataUrlOf(contents: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(contents);
  });
}

/** Without folders or an extension. */
export const stemOf = (name: string): string => name.replace(/^.*[/\\]|\.[^./\\]*$/g, "");
