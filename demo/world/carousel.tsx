import { useFrame } from '@react-three/fiber';
import { type ReactNode, type RefObject, useRef } from 'react';
import type { Group, Mesh } from 'three';

const COLORS = ['#f2402f', '#ff9e1a', '#ffe14d', '#26b873', '#1f8cfa', '#a659f2'];

interface Props {
  /** The scene's time, in seconds. */
  time: RefObject<number>;
  /** Gets the ring of balls. */
  ring: RefObject<Group | null>;
}

/** A knot that spins in a ring of balls, on a table that stands still. */
export function Carousel({ time, ring }: Props): ReactNode {
  const knot = useRef<Mesh>(null);
  useFrame(() => {
    ring.current!.rotation.y = 9 * time.current;
    knot.current!.rotation.z = -10 * time.current;
  });
  return (
    <>
      <color attach="background" args={['#161b2b']} />
      <hemisphereLight args={['#dfe9ff', '#30364a', 1.4]} />
      <directionalLight position={[3, 6, 5]} intensity={2.2} />
      <mesh ref={knot} position-y={0.5}>
        <torusKnotGeometry args={[0.7, 0.17, 96, 12]} />
        <meshStandardMaterial color="#ffc35c" roughness={0.35} />
      </mesh>
      <group ref={ring} position-y={-0.7}>
        {COLORS.map((color, index) => (
          <group key={color} rotation-y={(2 * Math.PI * index) / COLORS.length}>
            <mesh position-x={1.9}>
              <sphereGeometry args={[0.3, 24, 16]} />
              <meshStandardMaterial color={color} roughness={0.3} />
            </mesh>
          </group>
        ))}
      </group>
      <mesh position-y={-1.2}>
        <cylinderGeometry args={[2.5, 2.5, 0.2, 48]} />
        <meshStandardMaterial color="#39435f" />
      </mesh>
    </>
  );
}
