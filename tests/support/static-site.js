import { build, preview } from 'vite';

/** Builds the page in `root` to static files, and serves those. */
export async function serveBuilt(root, outDir, configFile = 'vite.config.js', alias = []) {
  const config = {
    root,
    configFile,
    logLevel: 'error',
    resolve: { alias },
    build: { outDir, emptyOutDir: true, minify: false },
  };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Builds a page with an older three, which package.json installs under another name. */
export const threeAlias = (revision) => [{ find: /^three(?=$|\/)/, replacement: `three-r${revision}` }];
