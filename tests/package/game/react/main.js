import { createElement, createRef } from 'react';
import { createRoot } from 'react-dom/client';
import { Game } from './game.js';

const blurRef = createRef();

function takePictures({ gl: renderer, scene, advance }) {
  const gl = renderer.getContext();
  let time = 0;
  function frameAt(x) {
    scene.getObjectByName('hero').position.x = x;
    advance((time += 1 / 60));
    const pixels = new Uint8Array(64 * 32 * 4);
    gl.readPixels(0, 0, 64, 32, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  }
  const blurred = [-2, 0, 2].map(frameAt).at(-1);
  blurRef.current.enabled = false;
  return { blurred, sharp: [0.5, 1, 1.5, 2].map(frameAt) };
}

window.pictures = new Promise((onCreated) => {
  createRoot(document.querySelector('div')).render(createElement(Game, { onCreated, blurRef }));
}).then(takePictures);
