// React's hot reload, which must be in place before a renderer loads.
import runtime from 'react-refresh/runtime';

runtime.injectIntoGlobalHook(window);

// Not a re-export, for which the bundler would skip this module.
export const refresh = { ...runtime };
