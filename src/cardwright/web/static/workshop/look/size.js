// The size of card is one of the Print view's choices, so that what is laid out here is what is printed there.

import { recall } from "../../preferences.js";

const SETTING = "print";
const OTHER = "other";

/** A name such as "poker", or measures such as "63x88mm". */
export async function keptSize(project) {
  const { size = "poker", width = 2, height = 2.5, unit = "in" } = (await project.setting(SETTING))?.choices ?? {};
  return size === OTHER ? `${width}x${height}${unit}` : size;
}

export async function keepSize(project, size) {
  const { target, ...habits } = recall("print.choices", {});
  const kept = (await project.setting(SETTING)) ?? { format: 1, choices: habits };
  const [, width, height, unit] = size.match(/^([\d.]+)x([\d.]+)(\w+)$/) ?? [];
  await project.setSetting(SETTING, { ...kept, choices: { ...kept.choices, ...(unit ? { size: OTHER, width, height, unit } : { size }) } });
}
