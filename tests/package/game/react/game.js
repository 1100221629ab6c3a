// A React game outside the checkout.
import { Canvas } from '@react-three/fiber';
import { createElement as h } from 'react';
import { MotionBlur } from 'zanzo/r3f';

export const Game = ({ onCreated, blurRef }) =>
  h(
    Canvas,
    { frameloop: 'never', gl: { antialias: false }, onCreated },
    h('color', { attach: 'background', args: ['black'] }),
    h('mesh', { name: 'hero' }, h('planeGeometry', { args: [3, 3] })),
    h(MotionBlur, { ref: blurRef, shutter: 1, subframes: 4 }),
  );
