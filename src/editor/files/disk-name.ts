/** The file that `sparkdrift edit` was given, which its server writes into the page. Empty anywhere else. */
export const diskName = decodeURIComponent(document.documentElement.dataset.file ?? "");
