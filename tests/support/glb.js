const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

/** The smallest binary glTF that shows something. `changes` replace parts of its description. */
export function triangleGlb(changes = {}) {
  const vertices = Buffer.from(Float32Array.of(-1, 0, 0, 1, 0, 0, 0, 2, 0).buffer);
  const description = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ doubleSided: true, emissiveFactor: [1, 0, 1] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, 0, 0], max: [1, 2, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
    ...changes,
  });
  const json = Buffer.from(description.padEnd(4 * Math.ceil(description.length / 4)));
  const chunks = Buffer.concat([
    words(json.length),
    Buffer.from('JSON'),
    json,
    words(36),
    Buffer.from('BIN\0'),
    vertices,
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}
