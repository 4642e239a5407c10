/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_SELFTESTS_MOCK_EGL_H
#define A4XX_SELFTESTS_MOCK_EGL_H

#define WINDOW ((void *)1)
#define PBUFFER ((void *)2)

void *eglGetProcAddress(const char *name);
unsigned int eglMakeCurrent(void *display, void *draw, void *read, void *context);
unsigned int eglDestroyContext(void *display, void *context);
unsigned int eglSwapBuffers(void *display, void *surface);
void glEnable(unsigned int name);
void glBindFramebuffer(unsigned int target, unsigned int name);
void glFinish(void);
void glDrawArrays(unsigned int mode, int first, int count);
void glClearBufferfi(unsigned int buffer, int index, float depth, int stencil);
void glPushDebugGroup(unsigned int source, unsigned int id, int length, const char *name);
void glPopDebugGroup(void);
void glNewList(unsigned int list, unsigned int mode);
void glEndList(void);

/* player.c, for when it is loaded as a plug-in */
int play(char **steps);

#endif
