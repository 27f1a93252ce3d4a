#include "common/targets.h"

enum { SAMPLES = 4 };

static target begin_target(int width, int height)
{
    target made = {.width = width > 0 ? width : 1, .height = height > 0 ? height : 1};
    glGenFramebuffers(1, &made.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
    return made;
}

static GLuint attach_texture(const target *to, GLenum attachment, GLint format)
{
    const GLuint texture = gl_create_texture(format, to->width, to->height, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static GLuint attach_samples(const target *to, GLenum attachment, GLenum format)
{
    GLuint samples = 0;
    glGenRenderbuffers(1, &samples);
    glBindRenderbuffer(GL_RENDERBUFFER, samples);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES, format, to->width, to->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, samples);
    return samples;
}

static target color_target(int width, int height)
{
    target made = begin_target(width, height);
    made.color = attach_texture(&made, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    return made;
}

static target shadow_target(int side)
{
    target made = begin_target(side, side);
    made.depth = attach_texture(&made, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return made;
}

bool targets_resize(targets *self, int width, int height)
{
    if (self->resolved.width == width && self->resolved.height == height) {
        return false;
    }
    targets_free(self);
    self->multisampled = begin_target(width, height);
    self->multisampled.color = attach_samples(&self->multisampled, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    self->multisampled.depth = attach_samples(&self->multisampled, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        die("OpenGL cannot draw %d by %d pixels", width, height);
    }
    self->resolved = color_target(width, height);
    self->resolved.depth = attach_texture(&self->resolved, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    self->sharp = color_target(width / 2, height / 2);
    self->soft = color_target(width / 2, height / 2);
    self->soft_scratch = color_target(width / 2, height / 2);
    self->wide = color_target(width / 8, height / 8);
    self->wide_scratch = color_target(width / 8, height / 8);
    self->shadow = shadow_target(3 * height < 4096 ? 3 * height : 4096);
    return true;
}

void targets_free(targets *self)
{
    glDeleteFramebuffers(1, &self->multisampled.framebuffer);
    glDeleteRenderbuffers(1, &self->multisampled.color);
    glDeleteRenderbuffers(1, &self->multisampled.depth);
    const target textured[] = {self->resolved, self->sharp,        self->soft,  self->soft_scratch,
                               self->wide,     self->wide_scratch, self->shadow};
    for (size_t i = 0; i < COUNT_OF(textured); i++) {
        glDeleteFramebuffers(1, &textured[i].framebuffer);
        glDeleteTextures(1, &textured[i].color);
        glDeleteTextures(1, &textured[i].depth);
    }
    *self = (targets){0};
}

void targets_resolve(const targets *self)
{
    const int width = self->resolved.width;
    const int height = self->resolved.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->multisampled.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, self->resolved.framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void target_bind(const target *self)
{
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, self->width, self->height);
}
