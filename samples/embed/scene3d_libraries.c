// scene3d's own copies of glad and stb_image, with their usual global names.
#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>

#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
