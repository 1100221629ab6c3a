export type ColorFormat =
  | 'rgb565'
  | 'rgb8'
  | 'rgba8'
  | 'srgb8-alpha8'
  | 'rgb10-a2'
  | 'r11g11b10f'
  | 'r16f'
  | 'rgba16ui'
  | 'rgba16f'
  | 'rgba32f';

export type DepthFormat = 'depth24' | 'depth24-stencil8' | 'depth32f' | 'depth32f-stencil8' | 'stencil8';

export type Format = ColorFormat | DepthFormat;

interface FormatInfo {
  /** The name of the sized internal format on the context. */
  readonly gl: Uppercase<string> & keyof WebGL2RenderingContext;
  /** What drivers store for a sample, padding included. */
  readonly bytes: number;
  readonly attachment?: 'DEPTH_ATTACHMENT' | 'STENCIL_ATTACHMENT' | 'DEPTH_STENCIL_ATTACHMENT';
}

export const FORMATS: Readonly<Record<Format, FormatInfo>> = {
  rgb565: { gl: 'RGB565', bytes: 2 },
  rgb8: { gl: 'RGB8', bytes: 4 },
  rgba8: { gl: 'RGBA8', bytes: 4 },
  'srgb8-alpha8': { gl: 'SRGB8_ALPHA8', bytes: 4 },
  'rgb10-a2': { gl: 'RGB10_A2', bytes: 4 },
  r11g11b10f: { gl: 'R11F_G11F_B10F', bytes: 4 },
  r16f: { gl: 'R16F', bytes: 2 },
  rgba16ui: { gl: 'RGBA16UI', bytes: 8 },
  rgba16f: { gl: 'RGBA16F', bytes: 8 },
  rgba32f: { gl: 'RGBA32F', bytes: 16 },
  depth24: { gl: 'DEPTH_COMPONENT24', bytes: 4, attachment: 'DEPTH_ATTACHMENT' },
  'depth24-stencil8': { gl: 'DEPTH24_STENCIL8', bytes: 4, attachment: 'DEPTH_STENCIL_ATTACHMENT' },
  depth32f: { gl: 'DEPTH_COMPONENT32F', bytes: 4, attachment: 'DEPTH_ATTACHMENT' },
  'depth32f-stencil8': { gl: 'DEPTH32F_STENCIL8', bytes: 8, attachment: 'DEPTH_STENCIL_ATTACHMENT' },
  stencil8: { gl: 'STENCIL_INDEX8', bytes: 1, attachment: 'STENCIL_ATTACHMENT' },
};

export function internalFormat(gl: WebGL2RenderingContext, format: Format): GLenum {
  return gl[FORMATS[format].gl];
}
