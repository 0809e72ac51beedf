// How OpenGL knows each of our pixel formats.
#pragma once

#include "gfx/gl.h"

typedef struct {
    GLenum internal;
    int channels, bytes; // of a pixel
} FormatInfo;

const FormatInfo *format_info(Format format);
GLenum shape_target(Shape shape);
