// A version, in words.

export const versionName = ({ number, name }) => (name ? `${name} (version ${number})` : `Version ${number}`);
export const when = (epochSeconds) => new Date(epochSeconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
