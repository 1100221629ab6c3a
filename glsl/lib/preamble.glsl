precision highp float;
precision highp int;
// Samplers default to lowp, and iOS honours that.
precision highp sampler2D;
precision highp usampler2D;

#define HERE(image) texelFetch(image, ivec2(gl_FragCoord.xy), 0)
