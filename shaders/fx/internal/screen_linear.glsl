// Outputs that are interpolated across the screen, without perspective. GLSL ES has no
// `noperspective`, so there the value is scaled by w, which cancels the division between stages.
#if defined(GL_ES) || defined(SCREEN_LINEAR_BY_W)
#define SCREEN_LINEAR smooth
#define SCREEN_LINEAR_WRITE(value) ((value)*gl_Position.w)
#define SCREEN_LINEAR_READ(value) ((value)*gl_FragCoord.w)
#else
#define SCREEN_LINEAR noperspective
#define SCREEN_LINEAR_WRITE(value) (value)
#define SCREEN_LINEAR_READ(value) (value)
#endif
