/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the functions that the library stands in front of. */
#ifndef A4XX_PRELOAD_SYMBOLS_H
#define A4XX_PRELOAD_SYMBOLS_H

/* Gives a function the name that programs call, whatever the headers declare under it. */
#define EXPORT_AS(name) __asm__(name) __attribute__((visibility("default")))

void *symbols__find_next(void **cache, const char *name);

/* The next library's function, found without dlsym(), which is ours. *@cache keeps it. */
static inline void *symbols__next(void **cache, const char *name)
{
	return __atomic_load_n(cache, __ATOMIC_RELAXED) ?: symbols__find_next(cache, name);
}

/* The EGL or GL function that the program would have been linked to, or NULL. */
void *symbols__linked(const char *name);
/* What eglGetProcAddress() gives, or NULL. */
void *symbols__from_egl(const char *name);

#endif
