// Exact arithmetic that pictures are checked against. It runs in Node and in the page, and shares no code with zanzo.

export const decode = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
export const encode = (light) => (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);

/** The unrounded linear-light mean of opaque 8-bit pictures. */
export function meanOfLight(pictures, weights = pictures.map(() => 1)) {
  const total = weights.reduce((sum, weight) => sum + weight);
  return Array.from(pictures[0], (_, at) => {
    const light = pictures.reduce((sum, picture, index) => sum + weights[index] * decode(picture[at] / 255), 0);
    return 255 * encode(light / total);
  });
}

export function worstDifference(actual, expected) {
  if (actual.length !== expected.length || actual.length === 0) throw new Error('The pictures differ in size.');
  return actual.reduce((worst, value, at) => Math.max(worst, Math.abs(value - expected[at])), 0);
}

/** PSNR over the pixels where the reference differs from the sharp picture. */
export function movingPsnr(actual, reference, sharp) {
  let squares = 0;
  let count = 0;
  for (let at = 0; at < reference.length; at += 4) {
    const channels = [at, at + 1, at + 2];
    if (channels.reduce((sum, c) => sum + Math.abs(reference[c] - sharp[c]), 0) <= 6) continue;
    for (const c of channels) squares += (actual[c] - reference[c]) ** 2;
    count += 3;
  }
  if (count === 0) throw new Error('Nothing moves.');
  return Math.min(10 * Math.log10((255 ** 2 * count) / squares), 99);
}

export const range = (count, at = (index) => index) => Array.from({ length: count }, (_, index) => at(index));
