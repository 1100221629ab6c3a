import { useThree } from '@react-three/fiber';
import { type Ref, useImperativeHandle, useLayoutEffect, useRef, useState, version } from 'react';
import { BOOLEAN, validate } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { checkHooks } from '../three/hooks.js';
import { RENDERER } from '../three/objects.js';

export interface PassProps<Pass> {
  /** False switches the effect off, and keeps its programs and buffers. Default true. */
  enabled?: boolean;
  /** Gets the pass, which stays the same while the component is mounted. */
  ref?: Ref<Pass>;
}

interface AnyPass {
  enabled: boolean;
  replace(before: object, options: object): void;
  dispose(): void;
}

/** A pass that lives as long as its component, and follows its props. */
export function usePass<Pass extends AnyPass>(
  owner: string,
  make: () => Pass,
  { ref, enabled = true, ...options }: PassProps<Pass>,
): Pass {
  const renderer = useThree((state) => state.gl);
  const invalidate = useThree((state) => state.invalidate);
  // Thrown from here, an error reaches the game's error boundary. From a frame it would not.
  if (parseInt(version) < 19)
    throw new ZanzoError('unsupported', `${owner}: React is ${version}. Use React 19 and @react-three/fiber 9.`);
  validate(owner, 'the renderer', renderer, RENDERER, 'not-webgl2');
  checkHooks(owner, renderer);
  validate(owner, 'enabled', enabled, BOOLEAN, 'bad-option');

  // A pass makes no GL objects before it draws, so React may throw one away.
  const [pass] = useState(make);
  const last = useRef({});
  useLayoutEffect(() => {
    pass.replace(last.current, options);
    // By value, as an inline array is a new one in every render.
    if (JSON.stringify(options) !== JSON.stringify(last.current)) invalidate();
    last.current = options;
  });
  useLayoutEffect(() => {
    pass.enabled = enabled;
    invalidate();
    // A composer keeps the children that Suspense hides.
    return () => void (pass.enabled = false);
  }, [pass, enabled, invalidate]);
  useLayoutEffect(
    () => () => {
      pass.dispose();
      invalidate();
    },
    [pass, invalidate],
  );
  useImperativeHandle(ref, () => pass, [pass]);
  return pass;
}
