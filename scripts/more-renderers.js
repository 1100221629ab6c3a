import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import puppeteer from 'puppeteer-core';
import which from 'which';
import { aptInstall, canUseApt } from './find-browser.js';

// Mesa's llvmpipe rounds depth as hardware does, and Firefox lacks extensions that Chrome has. Both are used on Linux.

const findFirefox = () => ['firefox-esr', 'firefox'].map((name) => which.sync(name, { nothrow: true })).find(Boolean);

const RENDERERS = {
  llvmpipe: {
    packages: ['libgl1-mesa-dri', 'libegl1', 'libegl-mesa0', 'libgles2'],
    installed: () => existsSync('/usr/share/glvnd/egl_vendor.d/50_mesa.json'),
  },
  firefox: {
    packages: ['firefox-esr', 'xvfb', 'libgl1', 'libglx-mesa0', 'libpci3'],
    installed: () => Boolean(findFirefox() && which.sync('Xvfb', { nothrow: true })),
  },
};

/** The names of those that can be used, after installing them if this is root on Debian. */
export function findMoreRenderers() {
  const renderers = Object.entries(RENDERERS);
  if (canUseApt) {
    const packages = renderers.flatMap(([, renderer]) => renderer.packages);
    const missing = packages.filter((name) => !existsSync(`/usr/share/doc/${name}`));
    if (missing.length > 0) aptInstall(missing);
  }
  for (const [name, { packages, installed }] of renderers) {
    if (!installed()) console.warn(`The tests do without ${name}. On Debian it needs: ${packages.join(' ')}`);
  }
  return renderers.filter(([, { installed }]) => installed()).map(([name]) => name);
}

/** Firefox has no WebGL without a display, so it gets one of its own. */
export async function launchFirefox() {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  process.once('exit', () => screen.kill());
  const [display] = await once(screen.stdout, 'data');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    headless: false,
    protocolTimeout: 0,
    env: { ...process.env, DISPLAY: `:${String(display).trim()}`, MOZ_ENABLE_WAYLAND: '0' },
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'dom.max_script_run_time': 0 },
  });
  browser.process().once('exit', () => screen.kill());
  return browser;
}
