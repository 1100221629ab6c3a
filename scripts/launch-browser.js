import puppeteer from 'puppeteer-core';
import { findBrowser, isRoot } from './find-browser.js';

const RENDERER_FLAGS = {
  // It ships with every Chrome, so golden images are the same everywhere.
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  gpu: ['--enable-gpu', '--ignore-gpu-blocklist', '--disable-gpu-watchdog', '--enable-unsafe-swiftshader'],
};

export async function launchBrowser(renderer) {
  return puppeteer.launch({
    executablePath: await findBrowser(),
    protocolTimeout: 0,
    env: { ...process.env, ...(renderer === 'llvmpipe' && { LIBGL_ALWAYS_SOFTWARE: '1' }) },
    args: [
      ...RENDERER_FLAGS[renderer],
      '--disable-component-update',
      '--disable-quic',
      // Chrome refuses to start as root with its sandbox.
      ...(isRoot ? ['--no-sandbox'] : []),
    ],
  });
}
