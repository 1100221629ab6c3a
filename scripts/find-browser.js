import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Browser, install } from '@puppeteer/browsers';
import { PUPPETEER_REVISIONS } from 'puppeteer-core/internal/revisions.js';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

export const isRoot = process.getuid?.() === 0;
export const canUseApt = isRoot && existsSync('/etc/debian_version');

export function aptInstall(packages) {
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
}

function onPath() {
  return NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

async function fromDebian() {
  aptInstall(['chromium', 'fonts-dejavu-core']);
  return which('chromium');
}

async function fromPuppeteer() {
  const cacheDir = path.join(homedir(), '.cache', 'puppeteer');
  return (await install({ browser: Browser.CHROME, buildId: PUPPETEER_REVISIONS.chrome, cacheDir })).executablePath;
}

/** The path of the Chrome named by CHROME_PATH, or else found on PATH, or else installed now. */
export async function findBrowser(installers = canUseApt ? [fromDebian, fromPuppeteer] : [fromPuppeteer]) {
  const named = process.env.CHROME_PATH;
  if (named) {
    return which(named).catch(() => {
      throw new Error(`CHROME_PATH is "${named}", which is not a program.`);
    });
  }
  const found = onPath();
  if (found) return found;

  const failures = [];
  for (const installer of installers) {
    try {
      return await installer();
    } catch (error) {
      failures.push(error.message);
    }
  }
  throw new Error(
    'No Chrome was found, and none could be fetched. Install Chrome or Chromium (on Debian: ' +
      `sudo apt-get install chromium), or set CHROME_PATH to one.\n${failures.join('\n')}`,
  );
}
