const orders: Uint16Array[] = [];

/** The numbers below `count`, from 0, in an order whose every beginning is spread evenly over them. */
export function spreadOrder(count: number): Uint16Array {
  return (orders[count] ??= halving(count));
}

function halving(count: number): Uint16Array {
  const order = new Set<number>();
  for (let step = 0; order.size < count; step++) {
    // The step's bits, mirrored at the point: 0, 1/2, 1/4, 3/4, 1/8 …
    let position = 0;
    for (let bits = step, share = 0.5; bits > 0; bits >>= 1, share /= 2) position += (bits & 1) * share;
    order.add(Math.floor(position * count));
  }
  return Uint16Array.from(order);
}
