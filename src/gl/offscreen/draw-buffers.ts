// Lists of the attachments of a framebuffer with two colour images. Made once, so that frames make nothing.

const NONE = 0;
const COLOR_ATTACHMENT0 = 0x8ce0;
const COLOR_ATTACHMENT1 = 0x8ce1;
const DEPTH_ATTACHMENT = 0x8d00;
const STENCIL_ATTACHMENT = 0x8d20;

export const FIRST_BUFFER = [COLOR_ATTACHMENT0];
export const SECOND_BUFFER = [NONE, COLOR_ATTACHMENT1];
export const BOTH_BUFFERS = [COLOR_ATTACHMENT0, COLOR_ATTACHMENT1];
export const DEPTH_AND_STENCIL = [DEPTH_ATTACHMENT, STENCIL_ATTACHMENT];
export const ALL_BUFFERS = [...BOTH_BUFFERS, ...DEPTH_AND_STENCIL];
