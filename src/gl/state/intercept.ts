/** Makes methods that stand in front of an object's. They reach those through `inner`, with their own `this`. */
export type Interceptor<Target> = (inner: Target) => Partial<Target> & ThisType<Target>;

/** Returns the function that takes the methods off. One that has since been wrapped by other code must stay. */
export function intercept<Target extends object>(target: Target, interceptor: Interceptor<Target>): () => void {
  // By inheritance, so that a debugger that patches the prototype later still sees every call.
  const inner = Object.create(Object.getPrototypeOf(target) as object) as Target;
  const methods = interceptor(inner);
  const names = Object.keys(methods) as (keyof Target)[];
  for (const name of names) {
    if (Object.hasOwn(target, name)) inner[name] = target[name];
    // Plain assignments would put the object into V8's slow dictionary mode.
    Object.defineProperty(target, name, { value: methods[name], writable: true, configurable: true });
  }
  return () => {
    for (const name of names) {
      if (Object.getOwnPropertyDescriptor(target, name)?.value !== methods[name]) continue;
      if (Object.hasOwn(inner, name)) target[name] = inner[name];
      else delete target[name];
    }
  };
}
