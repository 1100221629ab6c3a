import { Euler, Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { IDENTITY, newMatrix } from '../../src/scene/matrix.ts';
import { Arc } from '../../src/scene/transform.ts';
import { worstDifference } from '../support/reference.js';

const turned = (...angles) => new Matrix4().makeRotationFromEuler(new Euler(...angles));

test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'])("Euler angles in the order %s give three's rotation", (order) => {
  const angles = [0.4, -7.5, 2.2];
  const arc = new Arc();
  arc.set(IDENTITY, IDENTITY);
  arc.face(angles, order);
  expect(worstDifference(arc.at(newMatrix(), 0.5), turned(...angles, order).elements)).toBeLessThan(1e-6);
});

test('a turn that is repeated is the same turn about the same axes of the object', () => {
  const [first, second, third] = [turned(0.1, 0.2, 0.3), turned(0.5, -0.1, 0.4), turned(1, 0.3, -0.2)];
  const arc = new Arc();
  arc.set(first.elements, second.elements);
  arc.follow(second.elements, third.elements, false, true);
  const start = third.clone().multiply(second.clone().invert()).multiply(first);
  expect(worstDifference(arc.at(newMatrix(), 0), start.elements)).toBeLessThan(1e-6);
});
